import type { Settings } from "../settings";

export function readCookie(request: Request, name: string): string | null {
  const cookies = (request.headers.get("cookie") ?? "").split(";").map((cookie) => cookie.trim());
  return cookies.find((cookie) => cookie.startsWith(`${name}=`))?.slice(name.length + 1) || null;
}

/** A Set-Cookie value; zero seconds removes it. Lax, not Strict, so that a link from a case or a chat opens signed in. */
export function cookie({ publicUrl }: Settings, name: string, value: string, seconds: number): string {
  const secure = publicUrl?.protocol === "https:" ? "; Secure" : "";
  return `${name}=${value}; Path=/; Max-Age=${Math.ceil(seconds)}; HttpOnly; SameSite=Lax${secure}`;
}
