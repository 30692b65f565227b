"use client";

import { useMutation } from "@tanstack/react-query";
import { useCallback } from "react";
import { formatBytes } from "@/lib/model/format";
import { LIMIT_SETTINGS } from "@/lib/model/limits";
import { useSession } from "../shell/app-header";
import { type PickedFile, parcelOf } from "./picked-files";
import { type Destination, startUpload } from "./uploads";

export type SendFiles = (files: Promise<PickedFile[]>, to?: Destination) => void;

/** Starts uploads. `error` says why the last one could not start. */
export function useSender(onStarted?: () => void): { send: SendFiles; error: Error | null } {
  const session = useSession();
  const { mutate, error } = useMutation({
    async mutationFn({ files, to }: { files: Promise<PickedFile[]>; to: Destination }): Promise<void> {
      const parcel = parcelOf(await files);
      if (parcel.content.size === 0) throw new Error(`${parcel.name} is empty. Check that its download finished.`);
      if (session && parcel.content.size > session.maxUploadBytes) {
        const sizes = `${formatBytes(parcel.content.size)}, and this server takes ${formatBytes(session.maxUploadBytes)}`;
        throw new Error(`${parcel.name} has ${sizes}. Its operator can raise ${LIMIT_SETTINGS.maxUploadBytes}.`);
      }
      await startUpload(parcel, to);
    },
    onSuccess: onStarted,
  });
  return { send: useCallback<SendFiles>((files, to = {}) => mutate({ files, to }), [mutate]), error };
}
