/** A drawing as data, so that its text is escaped in one place. */
export interface Svg {
  tag: "svg" | "g" | "defs" | "pattern" | "rect" | "line" | "circle" | "text" | "title";
  attributes: Readonly<Record<string, string | number>>;
  children: readonly (Svg | string)[];
}

export function svg(tag: Svg["tag"], attributes: Svg["attributes"], ...children: Svg["children"]): Svg {
  return { tag, attributes, children };
}

export function escapeMarkup(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function svgMarkup(node: Svg | string): string {
  if (typeof node === "string") return escapeMarkup(node);
  const attributes = Object.entries(node.attributes).map(
    ([name, value]) => ` ${name}="${typeof value === "number" ? Number(value.toFixed(1)) : escapeMarkup(value)}"`,
  );
  return `<${node.tag}${attributes.join("")}>${node.children.map(svgMarkup).join("")}</${node.tag}>`;
}
