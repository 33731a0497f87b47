import { z } from "zod";
import { version } from "../../package.json";
import { ENDPOINTS } from "../model/api/contract";
import { type Endpoint, errorSchema } from "../model/api/endpoint";

function schemaOf(schema: z.ZodType, io: "input" | "output") {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io, unrepresentable: "any" });
  return rest;
}

const asJson = (schema: object) => ({ "application/json": { schema } });

function operationOf(path: string, { summary, query, body, response, status = 200, access }: Endpoint): object {
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => ({
    name,
    in: "path",
    required: true,
    schema: { type: "string" },
  }));
  const { properties = {}, required = [] } = query ? schemaOf(query, "input") : {};
  const inQuery = Object.entries(properties).map(([name, schema]) => ({
    name,
    in: "query",
    required: required.includes(name),
    schema,
  }));
  const content = typeof response === "string" ? { [response]: {} } : asJson(schemaOf(response, "output"));
  return {
    summary,
    parameters: [...inPath, ...inQuery],
    requestBody: body && { required: true, content: asJson(schemaOf(body, "input")) },
    responses: { [status]: { description: "Success", content }, default: { $ref: "#/components/responses/error" } },
    security: access === "public" ? [] : undefined,
  };
}

export function openApiDocument(): Record<string, unknown> {
  const paths: Record<string, Record<string, object>> = {};
  for (const [route, endpoint] of Object.entries(ENDPOINTS)) {
    const [method = "", path = ""] = route.split(" ");
    paths[path] = { ...paths[path], [method.toLowerCase()]: operationOf(path, endpoint) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Missiondeck", version },
    servers: [{ url: "/api/v1" }],
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      responses: { error: { description: "A refusal or a failure", content: asJson(schemaOf(errorSchema, "output")) } },
    },
  };
}
