import { callApi } from "@/lib/server/http/bridge";

export const dynamic = "force-dynamic";

export const GET = callApi;
export const HEAD = callApi;
export const POST = callApi;
export const PUT = callApi;
export const PATCH = callApi;
export const DELETE = callApi;
export const OPTIONS = callApi;
