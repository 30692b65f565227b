// Compares two OpenAPI descriptions as a program that was written against the older one would.

type Schema = Record<string, any>;
/** A program may send whatever was allowed, and relies on whatever was promised. */
type Direction = "sent" | "answered";

/** One schema for each type that it allows. */
function alternatives(schema: Schema, root: Schema): Schema[] {
  if (schema.$ref) {
    const target = schema.$ref
      .split("/")
      .slice(1)
      .reduce((part: Schema, name: string) => part?.[name], root);
    return alternatives(target ?? {}, root);
  }
  const union = schema.anyOf ?? schema.oneOf;
  if (union) return union.flatMap((member: Schema) => alternatives(member, root));
  return Array.isArray(schema.type) ? schema.type.map((type) => ({ ...schema, type })) : [schema];
}

const valuesOf = (schema: Schema): unknown[] | undefined =>
  schema.enum ?? ("const" in schema ? [schema.const] : undefined);
const fits = (narrow: Schema, wide: Schema) =>
  !wide.type || wide.type === narrow.type || (wide.type === "number" && narrow.type === "integer");

function schemaBreaks(oldRoot: Schema, newRoot: Schema, direction: Direction, place: string): string[] {
  const visiting = new Set<Schema>();

  function compare(was: Schema, is: Schema, at: string): string[] {
    const [olds, news] = [alternatives(was, oldRoot), alternatives(is, newRoot)];
    const sent = direction === "sent";
    return (sent ? olds : news).flatMap((narrow) => {
      const attempts = (sent ? news : olds)
        .filter((wide) => fits(narrow, wide))
        .map((wide) => (sent ? compareAlike(narrow, wide, at) : compareAlike(wide, narrow, at)));
      const type = narrow.type ?? "anything";
      return (
        attempts.sort((a, b) => a.length - b.length)[0] ?? [`${at} ${sent ? "may no longer be" : "may now be"} ${type}`]
      );
    });
  }

  function compareAlike(was: Schema, is: Schema, at: string): string[] {
    if (visiting.has(was)) return [];
    visiting.add(was);
    const breaks: string[] = [];
    for (const value of valuesOf(was) ?? []) {
      if (valuesOf(is)?.includes(value) === false) breaks.push(`${at} may no longer be ${JSON.stringify(value)}`);
    }
    for (const [name, field] of Object.entries<Schema>(was.properties ?? {})) {
      const now = is.properties?.[name];
      breaks.push(...(now ? compare(field, now, `${at}.${name}`) : [`${at}.${name} is gone`]));
      if (now && direction === "answered" && was.required?.includes(name) && !is.required?.includes(name)) {
        breaks.push(`${at}.${name} may now be absent`);
      }
    }
    for (const part of ["items", "additionalProperties"]) {
      if (was[part]?.constructor === Object && is[part]) breaks.push(...compare(was[part], is[part], `${at}[]`));
    }
    if (direction === "sent") {
      for (const name of is.required ?? [])
        if (!was.required?.includes(name)) breaks.push(`${at}.${name} is now required`);
      for (const most of ["maximum", "maxLength", "maxItems"])
        if (is[most] < was[most]) breaks.push(`${at} has a lower ${most}`);
      for (const least of ["minimum", "minLength"])
        if (is[least] > was[least]) breaks.push(`${at} has a higher ${least}`);
    }
    visiting.delete(was);
    return breaks;
  }

  return compare(oldRoot, newRoot, place);
}

function parametersOf({ parameters }: Schema): Schema {
  return {
    type: "object",
    properties: Object.fromEntries(parameters.map(({ name, schema }: Schema) => [name, schema])),
    required: parameters.filter(({ required }: Schema) => required).map(({ name }: Schema) => name),
  };
}

function contentBreaks(was: Schema | undefined, is: Schema | undefined, direction: Direction, place: string) {
  return Object.entries<Schema>(was?.content ?? {}).flatMap(([type, { schema }]) => {
    const now = is?.content?.[type];
    if (!now) return [`${place} is no longer ${type}`];
    return schema ? schemaBreaks(schema, now.schema ?? {}, direction, place) : [];
  });
}

export function operationsOf(description: Schema): { method: string; path: string; operation: Schema }[] {
  return Object.entries<Schema>(description.paths).flatMap(([path, methods]) =>
    Object.entries<Schema>(methods).map(([method, operation]) => ({ method: method.toUpperCase(), path, operation })),
  );
}

/** New routes, parameters, fields and values of an enumeration are no break. */
export function apiBreaks(released: Schema, today: Schema): string[] {
  return operationsOf(released).flatMap(({ method, path, operation: was }) => {
    const [name, is] = [`${method} ${path}`, today.paths[path]?.[method.toLowerCase()]];
    if (!is) return [`${name} is gone`];
    return [
      ...schemaBreaks(parametersOf(was), parametersOf(is), "sent", `${name}: parameters`),
      ...contentBreaks(was.requestBody, is.requestBody, "sent", `${name}: body`),
      ...Object.entries<Schema>(was.responses).flatMap(([status, answer]) =>
        is.responses[status]
          ? contentBreaks(answer, is.responses[status], "answered", `${name}: answer`)
          : [`${name} no longer answers ${status}`],
      ),
    ];
  });
}
