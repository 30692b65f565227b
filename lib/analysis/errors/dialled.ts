/** Whom an error says that the program was calling. */
export type Dialled = {
  /** A name where the error gives one, else an address. */
  host?: string;
  port?: string;
  /** What the name resolved to, where the error gives both. */
  address?: string;
};

const NAME = String.raw`(?<host>[a-z\d][\w.-]{0,252})`;
const IP = String.raw`\d{1,3}(?:\.\d{1,3}){3}|\[[\da-f:]{2,45}\]`;
const PORT = String.raw`(?::(?<port>\d{2,5}))?`;

/** The most exact spelling first. */
const SPELLINGS = [
  `lookup ${NAME}(?: on |: )`,
  String.raw`(?:ENOTFOUND|EAI_AGAIN|UnknownHostException:|resolve host:?|resolve address|resolve|bad address|host not found in upstream|translate host name|server host|can't find|resolution failed for) ["']?${NAME}${PORT}(?<!resolve (?:reference|image|host|address|the))(?![\w.-]| reference)`,
  String.raw`host=["']?${NAME}["']?,? port=(?<port>\d{2,5})`,
  String.raw`server (?:at|on) ["']${NAME}["'](?: \([\d.]{7,15}\))?(?:, port (?<port>\d{2,5}))?`,
  String.raw`connect to ${NAME} port (?<port>\d{2,5})`,
  String.raw`(?<!docker:)\b(?<scheme>https?|wss?|grpc|tcp|redis|amqps?|mysql|postgres(?:ql)?|mongodb|ldaps?)://(?:[^\s/@]{1,200}@)?(?<host>${IP}|[a-z\d][\w.-]{0,252})${PORT}`,
  `(?:(?:dial|->) ?(?:tcp[46]? )?|E[A-Z]{7,12} |remote host \\()(?<host>${IP})${PORT}`,
  // A source file and its line look the same.
  String.raw`(?<![\w./:(-]|client: )(?<host>${IP}|[a-z][\w.-]{0,252})(?<!\.(?:go|py|[cm]?js|ts|java|rb|cc?|cpp|rs|php|conf|sh|cs)):(?<port>\d{2,5})(?![\w.]|:\d|->)`,
  `endpoints available for service "${NAME}`,
].map((spelling) => new RegExp(spelling, "i"));
const ADDRESS = new RegExp(`dial tcp[46]? (?<address>${IP}):`);
const USUAL_PORTS: Record<string, string> = { http: "80", https: "443" };
/** Errors end with advice to read such pages. */
const MANUALS =
  /(?:see|visit|at|info(?:rmation)?:?|refer to) https?:\/\/(?:docs|access|www|github|kubernetes|stackexchange)\S*|https?:\/\/\S*\.github\.io\S*/gi;

export function dialledIn(error: string): Dialled {
  const text = error.replace(MANUALS, "");
  const found = SPELLINGS.map((spelling) => spelling.exec(text)?.groups).filter((groups) => groups?.host);
  const [best] = found;
  if (!best?.host) return {};
  const host = best.host.replace(/\.$/, "");
  const same = found.find((other) => other?.host === best.host && (other?.port || other?.scheme));
  const port = same?.port ?? USUAL_PORTS[same?.scheme ?? ""];
  const address = ADDRESS.exec(text)?.groups?.address;
  return { host, ...(port && { port }), ...(address && address !== host && { address }) };
}
