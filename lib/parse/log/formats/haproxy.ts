import { after, ascii, startsWith, twoDigits } from "../bytes";
import { Clock, type LineHead } from "../line-head";
import { monthAt, type Stamp } from "../stamps";

const TAG = ascii("haproxy[");
const DATE_START = ascii(" [");

/** The router's access log: `haproxy[71]: 10.0.0.1:336 [10/Jun/2020:17:43:59.323] fe_sni~ …`. */
export function readRouterAccess(bytes: Buffer, start: number, end: number, head: LineHead, stamp: Stamp): boolean {
  if (!startsWith(bytes, start, end, TAG)) return false;
  const at = after(bytes, start, Math.min(end, start + 100), DATE_START);
  if (at < 0 || at + 20 > end) return false;
  const year = twoDigits(bytes, at + 7) * 100 + twoDigits(bytes, at + 9);
  if (stamp.onDay(bytes, at + 12, year, monthAt(bytes, at + 3), twoDigits(bytes, at)) < 0) return false;
  head.offerTime(Clock.zoneless, stamp.seconds, stamp.micros);
  head.payload = "other";
  return true;
}
