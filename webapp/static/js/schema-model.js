// A JSON Schema as rows. Each row keeps its whole schema, and an edit touches only its own keyword.

const SIMPLE_TYPES = ["string", "integer", "number", "boolean", "object"];
const PLACES = ["header", "cookie"];
// A stored secret. It is filled in only where it is a `const` or a `default`.
const MASK = "********";

const isObject = (value) => value !== null && typeof value === "object" && !Array.isArray(value) && !JSON.isRawJSON?.(value);

/** JSON.parse, except that numbers keep their spelling. Throws in a browser that would round one. */
export function parse(text) {
  return JSON.parse(text, (_key, value, context) => {
    if (typeof value !== "number") return value;
    if (JSON.rawJSON) return JSON.rawJSON(context.source);
    if (Math.abs(value) > Number.MAX_SAFE_INTEGER) throw new RangeError("This browser would round a number.");
    return value;
  });
}

function jsonOrText(text) {
  try {
    return parse(text);
  } catch {
    return text;
  }
}

function setOrDrop(schema, keyword, value) {
  if (value === undefined) delete schema[keyword];
  else schema[keyword] = value;
}

export class Row {
  constructor(name = "", schema = { type: "string" }, listed = false) {
    Object.assign(this, { name, schema, listed });
    const { properties = {}, required } = this.item;
    if (!isObject(schema) || !isObject(properties)) throw new TypeError("Not a schema that rows can show.");
    if (Object.keys(properties).some((key) => !/^\S(.*\S)?$/.test(key))) throw new TypeError("A name that no input can hold.");
    const names = Array.isArray(required) ? required : [];
    this.children = Object.entries(properties).map(([key, each]) => new Row(key, each, names.includes(key)));
    this.listedWithoutRow = names.filter((key) => !Object.hasOwn(properties, key));
  }

  /** The root of a schema's text. Throws if rows cannot show it. */
  static of(text) {
    const root = new Row("", text.trim() ? parse(text) : { type: "object" });
    if (root.type !== "object" && !(root.type === "" && root.children.length)) throw new TypeError("Not an object.");
    return root;
  }

  /** What values and nested properties describe: a list's items, or else the value itself. */
  get item() {
    return this.schema.type === "array" && isObject(this.schema.items) ? this.schema.items : this.schema;
  }

  get nests() {
    return this.item.type === "object" || (this.item.type === undefined && this.children.length > 0);
  }

  get type() {
    const list = this.schema.type === "array";
    const type = list && this.item === this.schema ? (this.schema.items ?? undefined) && "other" : this.item.type;
    const composed = ["$ref", "anyOf", "oneOf", "allOf"].some((keyword) => keyword in this.item);
    if (type === undefined ? composed : !SIMPLE_TYPES.includes(type)) return "other";
    return (type === "string" && this.item.format === "binary" ? "file" : (type ?? "")) + (list ? "[]" : "");
  }

  /** What describes the value moves along into a list's items, and back out of them. */
  set type(chosen) {
    const [old, list, type] = [this.item, chosen.endsWith("[]"), chosen.replace("[]", "")];
    const carried = { enum: old.enum, format: old.format === "binary" ? undefined : old.format };
    for (const keyword of ["enum", "format", "properties"]) delete old[keyword];
    if (Array.isArray(old.required)) delete old.required;
    if (!list) Object.assign(this.schema, { ...old, ...this.schema });
    setOrDrop(this.schema, "items", list ? (old === this.schema ? {} : old) : undefined);
    if (list) this.schema.type = "array";
    setOrDrop(this.item, "type", type === "file" ? "string" : type || undefined);
    setOrDrop(this.item, "format", type === "file" ? "binary" : carried.format);
    if (this.takesValues) setOrDrop(this.item, "enum", carried.enum);
  }

  get takesValues() {
    return !this.nests && this.item.format !== "binary";
  }

  get description() {
    return this.schema.description ?? "";
  }

  set description(text) {
    setOrDrop(this.schema, "description", text || undefined);
  }

  /** Values with commas between them, or a JSON list where that would be ambiguous. */
  get enum() {
    const values = this.item.enum;
    if (values === undefined) return "";
    const plain = Array.isArray(values) && values.map((each) => (typeof each === "string" ? each : JSON.stringify(each))).join(", ");
    return plain && !/[\r\n]/.test(plain) && JSON.stringify(this.#values(plain)) === JSON.stringify(values) ? plain : JSON.stringify(values);
  }

  set enum(text) {
    setOrDrop(this.item, "enum", text.trim() ? this.#values(text) : undefined);
  }

  #values(text) {
    if (Array.isArray(jsonOrText(text))) return jsonOrText(text);
    const values = text.split(/[,，]/).map((each) => each.trim()).filter(Boolean);
    return this.item.type === "string" ? values : values.map(jsonOrText);
  }

  get #valueKeyword() {
    return "const" in this.schema ? "const" : "default";
  }

  /** The fixed value if there is one, and otherwise the default. */
  get default() {
    const value = this.schema[this.#valueKeyword];
    return typeof value === "string" && this.#holdsText(value) ? value : (JSON.stringify(value) ?? "");
  }

  set default(text) {
    const absent = text === "" && this.need !== "fixed";
    setOrDrop(this.schema, this.#valueKeyword, absent ? undefined : this.schema.type === "string" ? text : jsonOrText(text));
  }

  /** Whether text that is shown without quotes would be read back the same. */
  #holdsText(text) {
    return this.schema.type === "string" || jsonOrText(text) === text;
  }

  /** "optional", "required" or "fixed". */
  get need() {
    if ("const" in this.schema) return "fixed";
    return this.listed || this.schema.required === true ? "required" : "optional";
  }

  set need(chosen) {
    if (chosen === this.need) return;
    if (chosen === "fixed") return this.#fix();
    if (this.need === "fixed") this.#unfix();
    // In the style that the schema already uses: a flag on the property, or else the parent's list.
    const flagged = typeof this.schema.required === "boolean";
    if (flagged) this.schema.required = chosen === "required";
    this.listed = chosen === "required" && !flagged;
  }

  #fix() {
    const { schema } = this;
    this.hadDefault = "default" in schema;
    schema.const = this.hadDefault ? schema.default : (schema.examples?.[0] ?? schema.example ?? "");
    delete schema.default;
  }

  /** The value becomes an example, which the test offers. As a new default it would be sent unasked. */
  #unfix() {
    const { const: value, examples } = this.schema;
    delete this.schema.const;
    if (this.hadDefault || value === MASK) this.schema.default = value;
    else if (value !== "") {
      const others = (Array.isArray(examples) ? examples : []).filter((each) => JSON.stringify(each) !== JSON.stringify(value));
      this.schema.examples = [value, ...others];
    }
  }

  /** Empty for the URL: the path if it has a placeholder of this name, and otherwise the query. */
  get place() {
    const place = String(this.schema.in).trim().toLowerCase();
    return PLACES.includes(place) ? place : "";
  }

  set place(chosen) {
    setOrDrop(this.schema, "in", chosen || undefined);
  }

  /** The keywords that are kept but have no input. */
  hiddenKeywords(showsPlace) {
    const ofItem = ["type", "enum", "required", ...(this.nests ? ["properties"] : []), ...(this.item.format === "binary" ? ["format"] : [])];
    const ofValue = ["type", "required", "description", this.#valueKeyword, ...(showsPlace ? ["in"] : [])];
    const without = (schema, shown) => Object.keys(schema).filter((keyword) => !shown.includes(keyword));
    if (this.item === this.schema) return without(this.schema, [...ofItem, ...ofValue]);
    return [...new Set([...without(this.schema, [...ofValue, "items"]), ...without(this.item, ofItem)])];
  }

  /** For a root: whether it says nothing at all. */
  get isBlank() {
    return Object.entries(this.toJSON()).every(([keyword, value]) => keyword === "type" || (keyword === "properties" && !Object.keys(value).length));
  }

  toJSON() {
    if (this.nests) {
      const named = this.children.filter((child) => child.name);
      const properties = named.map((child) => [child.name, child.toJSON()]);
      const required = [...named.filter((child) => child.listed).map((child) => child.name), ...this.listedWithoutRow];
      // One keyword cannot be both this row's flag and its children's list, so the flag moves to the parent's list.
      if (required.length && this.schema.required === true && this.item === this.schema) this.listed = true;
      if (named.length || this.item.properties) this.item.properties = Object.fromEntries(properties);
      if (required.length || Array.isArray(this.item.required)) setOrDrop(this.item, "required", required.length ? required : undefined);
    }
    return this.schema;
  }
}
