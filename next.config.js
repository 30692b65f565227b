process.env.NEXT_TELEMETRY_DISABLED = "1";

/** @type {import("next").NextConfig} */
export default {
  agentRules: false,
  devIndicators: false,
  poweredByHeader: false,
  reactStrictMode: true,
  images: { unoptimized: true },
  // `npm run typecheck` checks the whole project, of which the pages are one part.
  typescript: { ignoreBuildErrors: true },
  turbopack: { root: import.meta.dirname },
};
