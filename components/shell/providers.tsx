"use client";

import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { ApiError } from "../ui/api";
import { FailedRequests } from "./failed-requests";

function createClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      queries: {
        staleTime: 60_000,
        refetchOnWindowFocus: false,
        // The server is often on loopback or in an air-gapped network, where the browser says "offline".
        networkMode: "always",
        retry: (failures, error) => failures < 2 && error instanceof ApiError && error.transient,
      },
      mutations: { networkMode: "always" },
    },
  });
}

export function Providers({ children }: { children: ReactNode }): ReactNode {
  const [client] = useState(createClient);
  return (
    <QueryClientProvider client={client}>
      {children}
      <FailedRequests />
    </QueryClientProvider>
  );
}
