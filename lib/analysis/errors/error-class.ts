/** What a class's pattern captured, with the `host` and `port` that the error names. */
export type Fields = Readonly<Partial<Record<string, string>>>;

/** A kind of error, the same whichever program reports it and wherever it is found. */
export interface ErrorClass {
  id: string;
  /** Any of them makes the class. The groups `kind`, `name`, `namespace` and `key` name an object to follow. */
  patterns: readonly RegExp[];
  /** A clause that can follow "because", and that a customer can read. */
  says(fields: Fields): string;
  /** The cure. */
  advice: string;
  /**
   * "answer": it is the cause, and does not pass by itself. "lasting": it does not pass by itself, but what lies behind
   * it is unknown. "passing": it may pass, and says only that something else is wrong.
   */
  nature: "answer" | "lasting" | "passing";
  /** `says` leaves nothing out, so a title need not quote the error. */
  complete?: boolean;
  /** It is about a peer: "path" if the peer gave no answer, "peer" if it answered with an error. */
  blames?: "path" | "peer";
}

/** "db.example.com:5432", or a stand-in where the error names no host. */
export function peer({ host, port }: Fields, otherwise = "a server that it needs"): string {
  return host ? `${host}${port && port !== "443" ? `:${port}` : ""}` : otherwise;
}

/** The text with a value in it, or nothing where the value is unknown. */
export function given(value: string | undefined, text: (value: string) => string): string {
  return value ? text(value) : "";
}
