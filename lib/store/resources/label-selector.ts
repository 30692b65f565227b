import { QueryError } from "../../model/errors";
import type { Parameters } from "../database";

interface Requirement {
  key: string;
  /** Null when the label need only exist. */
  values: string[] | null;
  negated: boolean;
}

const KEY = String.raw`[\w./-]+`;
const EXISTS = new RegExp(`^(!?) ?(${KEY})$`);
const EQUALS = new RegExp(`^(${KEY}) ?(!=|==?) ?([^\\s=!()]*)$`);
const AMONG = new RegExp(`^(${KEY}) (in|notin) ?\\(([^()]*)\\)$`);

/** A Kubernetes label selector, as `oc get -l` takes it, as a SQL condition on `labels`. */
export function labelSelectorSql(selector: string): { condition: string; parameters: Parameters } {
  const parameters: Parameters = {};
  const bind = (value: string): string => {
    const name = `label${Object.keys(parameters).length}`;
    parameters[name] = value;
    return `$${name}`;
  };
  const conditions = splitTerms(selector).map((term) => {
    const { key, values, negated } = parseTerm(term);
    const label = jsonFieldSql("labels", bind(jsonPointer(key)));
    const holds = values ? `coalesce(${label} IN (${values.map(bind).join(", ")}), false)` : `${label} IS NOT NULL`;
    return negated ? `NOT (${holds})` : holds;
  });
  return { condition: conditions.join(" AND ") || "true", parameters };
}

export function jsonPointer(key: string): string {
  return `/${key.replaceAll("~", "~0").replaceAll("/", "~1")}`;
}

/** A cell that is no JSON has no fields; it must not fail the whole table. */
export function jsonFieldSql(column: string, pointer: string): string {
  return `try(json_extract_string(${column}, ${pointer}))`;
}

/** Commas within brackets separate values, not terms. */
function splitTerms(selector: string): string[] {
  const terms: string[] = [];
  let open = false;
  for (const piece of selector.replace(/\s+/g, " ").split(",")) {
    terms.push(open ? `${terms.pop()},${piece}` : piece);
    open = (open || piece.includes("(")) && !piece.includes(")");
  }
  return terms.map((term) => term.trim()).filter(Boolean);
}

function parseTerm(term: string): Requirement {
  const [, not, existing] = EXISTS.exec(term) ?? [];
  if (existing) return { key: existing, values: null, negated: not === "!" };
  const [, key, operator, values = ""] = EQUALS.exec(term) ?? AMONG.exec(term) ?? [];
  if (!key) {
    throw new QueryError(
      `"${term}" is not a label selector. Write key=value, key!=value, key, !key, key in (a,b) or key notin (a,b), separated by commas.`,
    );
  }
  return {
    key,
    values: values.split(",").map((value) => value.trim()),
    negated: operator === "!=" || operator === "notin",
  };
}
