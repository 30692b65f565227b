const BASE = "http://gatherline.invalid";

/** A path with its query on this server, in normal form; null for anything that would lead a browser elsewhere. */
export function localView(text: string): string | null {
  if (!text.startsWith("/") || !URL.canParse(text, BASE)) return null;
  const { origin, pathname, search, hash } = new URL(text, BASE);
  return origin === BASE && !pathname.startsWith("//") ? pathname + search + hash : null;
}

/** The archives that a view shows: one under /a/{id}, up to two on /compare. */
export function archivesInView(view: string): string[] {
  const { pathname, searchParams } = new URL(view, BASE);
  const [, area, id] = pathname.split("/");
  const ids = area === "a" ? [id] : area === "compare" ? [searchParams.get("a"), searchParams.get("b")] : [];
  return ids.filter((found): found is string => !!found);
}
