import { type JsonObject, listAt, objectAt, textAt } from "../../model/json";

interface Labelled {
  labels: Readonly<Record<string, unknown>>;
}

export function hasLabels({ labels }: Labelled, wanted: JsonObject): boolean {
  return Object.entries(wanted).every(([name, value]) => name in labels && String(labels[name]) === String(value));
}

/** Whether a label selector, with `matchLabels` and `matchExpressions`, picks the object. */
export function selects(selector: unknown, object: Labelled): boolean {
  const holds = (expression: unknown): boolean => {
    const value = object.labels[textAt(expression, "key") ?? ""];
    const operator = textAt(expression, "operator");
    const values = listAt(expression, "values").map(String);
    if (operator === "Gt" || operator === "Lt")
      return Math.sign(Number(value) - Number(values[0])) === (operator === "Gt" ? 1 : -1);
    const found = value !== undefined && (!operator?.endsWith("In") || values.includes(String(value)));
    return found === (operator === "In" || operator === "Exists");
  };
  return hasLabels(object, objectAt(selector, "matchLabels")) && listAt(selector, "matchExpressions").every(holds);
}

/** As `oc` prints them: "app=web,tier=front". */
export function labelsText(labels: Readonly<Record<string, unknown>>): string {
  return Object.entries(labels)
    .map(([name, value]) => (value === "" ? name : `${name}=${value}`))
    .join(",");
}

export function selectorText(selector: unknown): string {
  const expressions = listAt(selector, "matchExpressions").map((expression) => {
    const values = listAt(expression, "values");
    return `${textAt(expression, "key")} ${textAt(expression, "operator")}${values.length > 0 ? ` (${values.join(", ")})` : ""}`;
  });
  return [labelsText(objectAt(selector, "matchLabels")), ...expressions].filter(Boolean).join(",");
}
