import { countOf } from "../../model/format";
import type { Manifest } from "../../model/manifest";
import type { Overview } from "../../model/overview";

/** The files that someone meant to be read, and that were not. A collector's routine dumps are not among them. */
export function unreadOf({ problems, unread = [] }: Manifest): Overview["unread"] {
  const skipped = problems.filter(({ outcome }) => outcome === "skipped");
  const added = unread.filter(({ kind }) => kind === "output" || kind === "stray");
  const [example] = [...skipped.map(({ path }) => path), ...added.flatMap(({ examples }) => examples)];
  if (example === undefined) return undefined;
  return {
    files: added.reduce((sum, { files }) => sum + files, skipped.length),
    example,
    mayHideFault: skipped.length > 0 || added.some(({ kind }) => kind === "output"),
  };
}

export function describeUnread({ files, example }: NonNullable<Overview["unread"]>): string {
  const subject = files === 1 ? `${example} was` : `${example} and ${countOf(files - 1, "other file")} were`;
  return `The file ${subject} not understood, so nothing in ${files === 1 ? "it" : "them"} was judged.`;
}
