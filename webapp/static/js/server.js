// Asking the server for a piece of a page.

/** The response, or null if there is none to use. Then `failed` gets a notice that says why. */
export async function ask(url, form, { more = {}, multipart = form?.enctype === "multipart/form-data", signal, failed } = {}) {
  let notice;
  try {
    const fields = form && new FormData(form);
    for (const [name, value] of Object.entries(more)) fields.set(name, value);
    const body = multipart ? fields : new URLSearchParams(fields);
    const response = await fetch(url, form && { method: "POST", body, signal });
    if (response.ok && !response.redirected) return response;
    notice = (await pageIn(response)).querySelector("main [role=alert]");
  } catch {
    // Offline, or stopped.
  }
  if (!signal?.aborted) failed?.(notice ?? offlineNotice());
  return null;
}

export const pageIn = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");

/** Each line of JSON in a response, as it arrives. */
export async function* lines(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; !(chunk = await reader.read()).done; ) {
    const complete = (rest + chunk.value).split("\n");
    rest = complete.pop();
    yield* complete.map((line) => JSON.parse(line));
  }
  if (rest) yield JSON.parse(rest);
}

export function offlineNotice() {
  const notice = document.createElement("div");
  Object.assign(notice, { className: "alert alert-danger py-2", role: "alert", textContent: document.body.dataset.offline });
  return notice;
}

/** Wraps `load` so that it runs once typing pauses, and `show` gets only the newest result. */
export function whenTypingPauses(load, show, milliseconds = 150) {
  let timer;
  return () => {
    clearTimeout(timer);
    const mine = (timer = setTimeout(async () => {
      const result = await load();
      if (result && mine === timer) show(result);
    }, milliseconds));
  };
}
