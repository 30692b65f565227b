import type { X509Certificate } from "node:crypto";
import type { Certificate } from "../../model/api/checks";
import { greatest, groupBy } from "../../model/collections";
import { countOf } from "../../model/format";
import { objectAt } from "../../model/json";
import type { Snapshot } from "../../model/snapshot";
import { DAY, formatDuration, formatTime, MILLISECOND, type Micros, parseTime } from "../../model/time";
import { evidenceAt } from "../../parse/locate";
import type { ArchiveIndex } from "../../store/archive-index";
import { check, type Examined, type Flaw, flawAt, groupedRef } from "./check";
import { findCertificates, type Holding } from "./find-certificates";

const SOON = 30 * DAY;
/** The line is base64, of which more tells no more. */
const LONGEST_QUOTE = 80;
const ROLES: readonly Certificate["role"][] = ["presented", "trusted", "kept"];
/** OpenShift's operators put the time of making into a signer's name; its installer and OLM sign as themselves. */
const OWN_SIGNER = /@\d{9,}$|^OU=openshift$|^CN=olm-selfsigned/m;
const RENEWED_BY =
  /^(?:auth\.openshift\.io\/certificate-not-after|service\.\w+\.openshift\.io\/originating-service-name|cert-manager\.io\/certificate-name)$/;

const timeOf = (text: string): Micros => (Date.parse(text) || 0) * MILLISECOND;
const oneLine = (name: string | undefined): string => (name ?? "").replaceAll("\n", ", ");

/** Why each certificate of a field is there. */
function rolesIn({ resource, field, certificates }: Holding): Certificate["role"][] {
  const { kind, owners } = resource;
  const key = String(field.at(-1));
  // A request is a record of what was once issued, and a static pod's revision a copy of what was once current.
  const isRecord =
    kind === "CertificateSigningRequest" || owners.some(({ name }) => name.startsWith("revision-status-"));
  if (isRecord) return certificates.map(() => "kept");
  const presents =
    kind === "Route" ? key === "certificate" : kind === "Secret" && !/(?:^|[-_.])ca(?:[-_.]|$)|bundle/i.test(key);
  const last = greatest(certificates, ({ validTo }) => timeOf(validTo));
  return certificates.map((one, position) =>
    presents ? (position === 0 ? "presented" : "kept") : one === last ? "trusted" : "kept",
  );
}

function describe(
  x509: X509Certificate,
  uses: { holding: Holding; role: Certificate["role"] }[],
  now: Micros | null,
): Certificate {
  const ranked = uses.toSorted((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role));
  const { holding, role } = ranked[0] as (typeof uses)[number];
  const [start, end] = [timeOf(x509.validFrom), timeOf(x509.validTo)];
  const annotations = Object.keys(objectAt(holding.resource.body, "metadata", "annotations"));
  const rotates =
    OWN_SIGNER.test(x509.issuer ?? "") || end - start <= 2 * DAY || annotations.some((name) => RENEWED_BY.test(name));
  const left = end - (now ?? Number.NEGATIVE_INFINITY);
  const risky = role !== "kept" && !rotates && left < SOON;
  const evidence = evidenceAt(holding.resource.origin, holding.field);
  const holders = new Set(ranked.map(({ holding }) => holding.resource));
  return {
    fingerprint: x509.fingerprint256.replaceAll(":", "").toLowerCase(),
    subject: oneLine(x509.subject),
    issuer: oneLine(x509.issuer),
    names: x509.subjectAltName?.split(", ").map((name) => name.replace(/^(?:DNS|IP Address):/, "")) ?? [],
    notBefore: formatTime(start),
    notAfter: formatTime(end),
    authority: x509.ca,
    role,
    rotates,
    status: role === "presented" && left < 0 ? "failed" : risky ? "warning" : "passed",
    uses: [...holders].map(groupedRef),
    evidence: { ...evidence, text: evidence.text.slice(0, LONGEST_QUOTE) },
  };
}

/** Each once, the soonest to expire first. */
export function certificatesOf(holdings: readonly Holding[], now: Micros | null): Certificate[] {
  const uses = holdings.flatMap((holding) =>
    rolesIn(holding).map((role, position) => ({
      holding,
      role,
      x509: holding.certificates[position] as X509Certificate,
    })),
  );
  return [...groupBy(uses, ({ x509 }) => x509.fingerprint256).values()]
    .map((same) => describe(same[0]?.x509 as X509Certificate, same, now))
    .sort((a, b) => a.notAfter.localeCompare(b.notAfter) || a.fingerprint.localeCompare(b.fingerprint));
}

export async function examineCertificates(snapshot: Snapshot, index: ArchiveIndex): Promise<Examined<Certificate[]>> {
  const now = snapshot.collectedAt;
  const holdings = await findCertificates(snapshot, index);
  const certificates = certificatesOf(holdings, now);
  const expiry = ({ subject, names, notAfter }: Certificate): string => {
    const left = (parseTime(notAfter) ?? 0) - (now ?? 0);
    return `${subject || names.join(", ")} ${left < 0 ? `expired ${formatDuration(left)} before` : `expires ${formatDuration(left)} after`} collection`;
  };
  const flaws = certificates.flatMap((certificate): Flaw[] => {
    const { status, uses, evidence } = certificate;
    return status === "passed" ? [] : [{ status, object: uses[0] ?? null, note: expiry(certificate), evidence }];
  });
  const damaged = holdings.filter(
    ({ unreadable, resource }) => unreadable > 0 && resource.kind !== "CustomResourceDefinition",
  );
  const next = certificates.find(({ role, rotates }) => role !== "kept" && !rotates);
  const expiring = check({
    id: "certificate-expiry",
    title: "Expiry",
    lacking: (certificates.length === 0 && "certificate") || (now === null && "time of collection to count from"),
    flaws: [
      ...flaws,
      ...damaged.map(({ resource, field, unreadable }) =>
        flawAt("warning", resource, field, `${countOf(unreadable, "certificate")} in ${field.at(-1)} cannot be read`),
      ),
    ],
    passed: `Of ${countOf(certificates.length, "certificate")}, none in use has expired, and none needs renewing by hand within 30 days.`,
    evidence: [(next ?? certificates[0])?.evidence],
  });
  return { checks: [expiring], page: certificates };
}
