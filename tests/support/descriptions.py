"""A small API description. Replace SERVER before use."""

PETS = """\
openapi: 3.0.3
info: {title: Pet shop, version: "1"}
servers: [{url: SERVER}]
security: [{key: []}]
paths:
  /pets:
    get:
      operationId: listPets
      summary: The pets in the shop.
      parameters:
        - {name: limit, in: query, schema: {type: integer, default: 20}}
        - {name: price, in: query, schema: {type: money}}
    options: {operationId: describePets}
  /pets/{id}:
    parameters: [{name: id, in: path, required: true, schema: {type: integer}}]
    patch:
      operationId: renamePet
      summary: Change a pet.
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {name: {type: string}, sold: {type: boolean, default: false}}}
    delete: {operationId: deletePet, summary: Remove a pet.}
components:
  securitySchemes:
    key: {type: apiKey, in: header, name: X-Pets-Key}
"""
