// Figures for people.

export function formatCount(count: number): string {
  return count.toLocaleString("en-US");
}

/** "1 node", "3 nodes". */
export function countOf(count: number, singular: string, plural: string = `${singular}s`): string {
  return `${formatCount(count)} ${count === 1 ? singular : plural}`;
}

const BYTE_UNITS = ["B", "kB", "MB", "GB", "TB"];

export function formatBytes(bytes: number): string {
  let amount = bytes;
  let unit = 0;
  for (; amount >= 999.5 && unit < BYTE_UNITS.length - 1; unit++) amount /= 1000;
  return `${amount.toFixed(unit > 0 && amount < 99.95 ? 1 : 0)} ${BYTE_UNITS[unit]}`;
}

/** Names that differ do so at the end: `…master-0`, `…master-1`. */
export function shortenMiddle(text: string, length: number, tail: number = Math.ceil((length - 1) / 2)): string {
  const characters = [...text];
  if (characters.length <= length) return text;
  const head = Math.max(1, length - 1 - tail);
  return `${characters.slice(0, head).join("")}…${characters.slice(characters.length - (length - 1 - head)).join("")}`;
}

/** How many characters at the end of a name tell it from its neighbours, and so must survive shortening. */
export function tellingTail(name: string): number {
  // The end of a host's full name is its domain, which all the nodes share.
  if (/\.[a-z]+$/.test(name)) return 0;
  const role = /(?:master|worker|infra)-[\w-]{1,12}$/.exec(name.slice(-20));
  if (role) return role[0].length;
  // The suffix that Kubernetes generates has no vowels.
  if (/-[b-df-hj-np-tv-xz24-9]{5}$/.test(name)) return 6;
  return name.startsWith("openshift-") ? name.length - "openshift-".length : 10;
}

/** An archive's name without the extension of its container. */
export function archiveStem(name: string): string {
  return name.replace(/(?<=.)\.(?:tar(?:\.\w{2,3})?|tgz|zip)$/i, "");
}

/** Text from an archive with each control character as its picture, so that none steers a terminal. Tabs and line breaks stay. */
export function visible(text: string): string {
  return text.replace(/[^\P{Cc}\n\t\r]|\r(?!\n)/gu, pictureOf);
}

/** The same for a name, which must stay on its line. */
export function visibleLine(text: string): string {
  return text.replace(/\p{Cc}/gu, pictureOf);
}

function pictureOf(control: string): string {
  const code = control.charCodeAt(0);
  return code < 0x20 ? String.fromCharCode(0x2400 + code) : code === 0x7f ? "\u2421" : "\ufffd";
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A host's name without the domain that all nodes share. An address stays whole. */
export function shortNode(node: string): string {
  return /^[\d.]+$/.test(node) ? node : (node.split(".")[0] ?? node);
}

/** A pattern that matches just this text, in JavaScript and in RE2. */
export function literalPattern(text: string): string {
  return text.replace(/[\\^$.|?*+()[\]{}]/g, "\\$&");
}
