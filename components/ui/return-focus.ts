/** The ref of a panel of details. If it closes while it has the focus, that goes to the list beside it. */
export function returnFocus(panel: HTMLElement | null): () => void {
  return () => {
    if (!panel?.contains(document.activeElement)) return;
    panel.parentElement?.querySelector<HTMLElement>("[role=grid], [role=listbox]")?.focus({ preventScroll: true });
  };
}
