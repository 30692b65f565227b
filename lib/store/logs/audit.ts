import type { AuditFields } from "../../model/api/explore";
import { textAt } from "../../model/json";

const FIELD_PATHS = {
  user: ["user", "username"],
  verb: ["verb"],
  resource: ["objectRef", "resource"],
  status: ["responseStatus", "code"],
  uri: ["requestURI"],
} as const satisfies Record<keyof AuditFields, readonly string[]>;

/** SQL for one field of an audit line. `oc adm node-logs` puts the host's name before the JSON. */
export function auditField(name: keyof AuditFields): string {
  return `try(json_extract_string(substr(text, strpos(text, '{')), '$.${FIELD_PATHS[name].join(".")}'))`;
}

/** Undefined for a line that is no JSON, such as the last of a file that was cut short. */
export function readAudit(text: string): AuditFields | undefined {
  let event: unknown;
  try {
    event = JSON.parse(text.slice(text.indexOf("{")));
  } catch {
    return undefined;
  }
  const read = (name: keyof AuditFields): string | null => textAt(event, ...FIELD_PATHS[name]);
  return {
    user: read("user"),
    verb: read("verb"),
    resource: read("resource"),
    status: read("status"),
    uri: read("uri"),
  };
}
