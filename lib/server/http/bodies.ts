import { ApiError, badRequest } from "../api-error";
import { Transfer } from "../archives/transfer";

const LARGEST_SMALL_BODY = 1 << 20;

/** A form's or a JSON body, which is held in memory. */
export async function readSmallBody(request: Request): Promise<string> {
  const transfer = new Transfer(request.body, LARGEST_SMALL_BODY);
  const chunks: Uint8Array[] = [];
  for await (const chunk of transfer.chunks()) chunks.push(chunk);
  if (transfer.ending === "overflow") throw new ApiError(413, "limit_exceeded", "The body is past 1 MiB. Send less.");
  if (transfer.ending === "broken") throw badRequest("The body was cut short. Send the request again.");
  return Buffer.concat(chunks).toString();
}

/** A header's whole number of bytes; null if it is absent. */
export function byteCount(request: Request, header: string): number | null {
  const text = request.headers.get(header);
  if (text === null) return null;
  if (!/^\d{1,15}$/.test(text)) throw badRequest(`${header} must be a whole number of bytes.`);
  return Number(text);
}
