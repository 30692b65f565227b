import { MASK, type SecretKind } from "./scan";
import { isRemovedValue } from "./secret-names";

const NAME = /(?:^|[/_.-])(?:(password|passphrase|pgpass)|token)(?:\.txt)?$/i;
const WORDS_ONLY = /^(?:[!-~]{4,4000}(?:\r?\n|$)){1,20}\s*$/;

/** A file that is nothing but a secret, as only its name tells: the installer's `auth/kubeadmin-password`. */
export function maskSecretFile(path: string, content: Buffer): { kind: SecretKind; masked: Buffer } | null {
  const name = NAME.exec(path.slice(-40));
  const text = name ? content.toString("latin1") : "";
  if (!name || !WORDS_ONLY.test(text) || /^[{[]/.test(text) || isRemovedValue(text.trim())) return null;
  return { kind: name[1] ? "password" : "token", masked: Buffer.from(text.replace(/\S+/g, MASK)) };
}
