import { descendants, type Entry } from "../../../parse/capture/outline";
import { cite, type Draft, type Fields } from "../draft";
import { fieldName } from "../values";
import type { Describer } from "./entries";

// Kinds with no describer of their own print every field, with the keys sorted and nothing to mark a list.

/** A list with one item looks like a map, unless its name is known. */
const LISTS =
  /^(?:\w*[cC]onditions|history|versions|relatedObjects|ownerReferences|nodeStatuses|taints|tolerations|addresses|containers|env|ports|webhooks|rules|matchExpressions|source|availableUpdates|conditionalUpdates|identityProviders|clusterNetwork|overrides|requirementStatus|imageDigestMirrors|repositoryDigestMirrors)$/;
const ALWAYS_TEXT = /^(?:name|message|reason|status|value|\w*[vV]ersion)$/;
const PRINTED_APART = new Set(["Name", "Namespace", "Labels", "Annotations", "Events", "Managed Fields"]);

function scalar(field: string, text: string): Draft {
  if (text === "<nil>") return null;
  if (ALWAYS_TEXT.test(field)) return text;
  if (text === "true" || text === "false") return text === "true";
  return /^-?(?:0|[1-9]\d{0,14})$/.test(text) ? Number(text) : text;
}

function fieldsOf(entries: readonly Entry[]): Fields {
  const keyed = entries.filter(({ key }) => key !== "" && key !== "Managed Fields");
  return Object.fromEntries(keyed.map((entry) => [fieldName(entry.key), cite(entry, contentOf(entry))]));
}

function contentOf(entry: Entry): Draft {
  const field = fieldName(entry.key);
  const { children, value } = entry;
  if (value !== "") return scalar(field, [value, ...descendants(entry).map(({ text }) => text.trim())].join("\n"));
  if (children.length === 0) return undefined;
  if (children[0]?.key === "") return children.map((item) => cite(item, scalar("", item.text.trim())));
  const keys = children.filter(({ key }) => key !== "").map(({ key }) => key);
  if (!LISTS.test(field) && new Set(keys).size === keys.length) return fieldsOf(children);
  const items: Entry[][] = [];
  let previous: string | undefined;
  for (const member of children.filter(({ key }) => key !== "")) {
    const name = fieldName(member.key);
    if (previous === undefined || name <= previous) items.push([]);
    items.at(-1)?.push(member);
    previous = name;
  }
  return items.map(fieldsOf);
}

export const describeAnything: Describer = (description) => {
  const metadata = description.children.find(({ key }) => key === "Metadata");
  return {
    ...fieldsOf(description.children.filter(({ key }) => !PRINTED_APART.has(key))),
    metadata: fieldsOf(metadata?.children ?? []),
  };
};
