import { generateKeyPairSync, sign } from "node:crypto";

const { publicKey, privateKey } = generateKeyPairSync("ed25519");

function der(tag: number, ...parts: (Buffer | string | number[])[]) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part as Buffer)));
  const { length } = body;
  const size = length < 128 ? [length] : length < 256 ? [0x81, length] : [0x82, length >> 8, length & 255];
  return Buffer.concat([Buffer.from([tag, ...size]), body]);
}

const sequence = (...parts: Buffer[]) => der(0x30, ...parts);
const ED25519 = sequence(der(6, [0x2b, 0x65, 0x70]));
const commonName = (name: string) => sequence(der(0x31, sequence(der(6, [0x55, 4, 3]), der(0x0c, name))));
const utcTime = (day: string) => der(0x17, `${day.replaceAll("-", "").slice(2)}120000Z`);

/** A certificate as PEM, valid from noon to noon of the given days. Node can read certificates, but makes none. */
export function certificate(name: string, from: string, until: string, issuer = name) {
  const hosts = sequence(der(6, [0x55, 0x1d, 0x11]), der(4, sequence(der(0x82, name))));
  const signed = sequence(
    der(0xa0, der(2, [2])),
    der(2, [1]),
    ED25519,
    commonName(issuer),
    sequence(utcTime(from), utcTime(until)),
    commonName(name),
    publicKey.export({ type: "spki", format: "der" }),
    der(0xa3, sequence(hosts)),
  );
  const whole = sequence(signed, ED25519, der(3, [0], sign(null, signed, privateKey)));
  return `-----BEGIN CERTIFICATE-----\n${whole.toString("base64").replace(/.{1,64}/g, "$&\n")}-----END CERTIFICATE-----\n`;
}
