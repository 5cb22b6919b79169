// The browser's side of fetched.rs.

const PATIENCE_MS = 120_000;

// From the page's own site, under whatever path the page has.
export async function fetch_font(name) {
  const response = await fetch(`fonts/${name}`, { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.ok) throw new Error(response.statusText);
  return new Uint8Array(await response.arrayBuffer());
}
