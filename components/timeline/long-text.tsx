"use client";

import { type ReactNode, useState } from "react";

const SHORT = 300;

/** A message that may run to pages. Its end often holds the error, so both ends are shown and the middle is folded. */
export function LongText({ text }: { text: string }): ReactNode {
  const [whole, setWhole] = useState(false);
  const characters = [...text];
  if (whole || characters.length <= SHORT + 100) return <p className="wrap-anywhere whitespace-pre-wrap">{text}</p>;
  return (
    <p className="wrap-anywhere">
      {characters
        .slice(0, SHORT / 2)
        .join("")
        .replace(/\s\S{1,40}$/, "")}
      <button
        type="button"
        onClick={() => setWhole(true)}
        className="mx-1 rounded bg-accent-soft px-1.5 text-xs whitespace-nowrap text-accent hover:underline"
      >
        … show all …
      </button>
      {characters
        .slice(-SHORT / 2)
        .join("")
        .replace(/^\S{1,40}\s/, "")}
    </p>
  );
}
