import type { z } from "zod";
import { badRequest } from "../api-error";

export function validate<Value>(schema: z.ZodType<Value>, input: unknown, where: string): Value {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const faults = result.error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message));
  throw badRequest(`Correct the request's ${where}. ${faults.join("; ")}.`);
}
