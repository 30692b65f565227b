// How Next's route handler reaches the API of the process that serves it. Next bundles this file and nothing behind
// it, so its build holds no native module; a global is the one thing that its bundle and ours share.

type ApiHandler = (request: Request) => Promise<Response>;

const KEY = Symbol.for("gatherline.api");
const registry = globalThis as { [KEY]?: ApiHandler };

export function registerApi(handler: ApiHandler): void {
  registry[KEY] = handler;
}

export async function callApi(request: Request): Promise<Response> {
  const handler = registry[KEY];
  if (handler) return handler(request);
  const message = "Next was started by itself, without the API. Use `gatherline serve`, `npm start` or `npm run dev`.";
  return Response.json({ error: { code: "api_not_started", message } }, { status: 503 });
}
