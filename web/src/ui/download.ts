/** Hands the user a file, through the browser's downloads. */
export function download(name: string, ...parts: BlobPart[]): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  // No event says when the browser has read it all.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
