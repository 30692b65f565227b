/** The end of a long error usually names its cause, so it is words in the middle that are left out. */
export function shortened(text: string, longest: number): string {
  const flat = text.replace(/\s+/g, " ").trim();
  if (flat.length <= longest) return flat;
  const characters = [...flat];
  const half = Math.floor((longest - 3) / 2);
  const [head, tail] = [characters.slice(0, half).join(""), characters.slice(-half).join("")];
  return `${head.replace(/ \S*$/, "")} … ${tail.replace(/^\S* /, "")}`;
}
