import { jsonSchemaOf } from "./fields.ts";
import { scenarioSchema } from "./schema.ts";

/** What is published as scenario.schema.json. */
export function scenarioJsonSchema(): Record<string, unknown> {
  return { $schema: "https://json-schema.org/draft/2020-12/schema", ...jsonSchemaOf(scenarioSchema) };
}
