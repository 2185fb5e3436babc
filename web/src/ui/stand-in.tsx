// A small creature that stands in for a species with no picture. The same ID always gives the same one.
import "./sprite.css";

import type { VNode } from "preact";

import { useLooks } from "./looks";

// All are drawn on a grid of 64 by 64. A crest and a tail lie behind the body.
const BODIES = [
  "M32 20c13 0 20 9 20 20s-8 16-20 16-20-5-20-16 7-20 20-20z",
  "M32 17c10 0 15 8 17 21s-4 18-17 18-19-5-17-18 7-21 17-21z",
  "M32 22c15 0 23 10 23 22 0 9-9 12-23 12S9 53 9 44c0-12 8-22 23-22z",
  "M25 20h14c8 0 11 5 11 13v12c0 8-4 11-11 11H25c-7 0-11-3-11-11V33c0-8 3-13 11-13z",
];
const CRESTS = [
  "M17 31 15 10l15 13zM47 31l2-21-15 13z",
  "M20 28a7 7 0 1 1 7-7zM44 28a7 7 0 1 0-7-7z",
  "M23 26c-6-12-5-21-1-21s7 9 7 20zM41 26c6-12 5-21 1-21s-7 9-7 20z",
  "M31 24c-1-7-5-9-11-12 6-3 11 0 12 5 1-7 7-11 14-9-4 6-11 8-12 16z",
  "M20 27l2-13 6 6 4-12 4 12 6-6 2 13z",
];
const TAILS = [
  "M47 52c9 1 15-5 14-16-4 6-8 7-14 7z",
  "M17 36C9 32 3 34 2 42c5-1 8 3 14 5zM47 36c8-4 14-2 15 6-5-1-8 3-14 5z",
  "M50 42a6 6 0 1 1 0 10z",
];

function hashOf(text: string): number {
  let hash = 7;
  for (const letter of text) hash = (hash * 31 + letter.charCodeAt(0)) % 1_000_003;
  return hash;
}

interface Props {
  species: string;
  /** The IDs of its types, which give its colours. */
  types: readonly string[];
  isFromBehind?: boolean;
}

export function StandIn({ species, types, isFromBehind }: Props): VNode {
  const looks = useLooks().types.value;
  const [first = "#8a93a0", second = first] = types.map((type) => looks.get(type)?.colour);
  const hash = hashOf(species);
  const trim = `color-mix(in srgb, ${second} 88%, white)`;
  return (
    <svg class="stand-in" viewBox="0 0 64 64" aria-hidden="true">
      <ellipse cx="32" cy="58" rx="20" ry="3" fill="#0002" />
      <g style={{ fill: trim }}>
        <path d={CRESTS[hash % CRESTS.length]} />
        <path d={TAILS[hash % TAILS.length]} />
        <ellipse cx="23" cy="56" rx="6" ry="3" />
        <ellipse cx="41" cy="56" rx="6" ry="3" />
      </g>
      <path d={BODIES[hash % BODIES.length]} style={{ fill: `color-mix(in srgb, ${first} 62%, white)` }} />
      {isFromBehind ? (
        <path
          d="M26 33h12M24 40h16M27 47h10"
          stroke-width="3"
          stroke-linecap="round"
          style={{ stroke: trim }}
        />
      ) : (
        <>
          <ellipse cx="31" cy="49" rx="10" ry="5.5" fill="#fff6" />
          <path d="M24 34v2.5M38 34v2.5" stroke="#1d2127" stroke-width="4.5" stroke-linecap="round" />
          <path d="M23.3 33.6h0M37.3 33.6h0" stroke="#fff" stroke-width="1.7" stroke-linecap="round" />
          <path
            d="M28.5 40.5q2.5 2.2 5 0"
            fill="none"
            stroke="#1d2127"
            stroke-width="1.3"
            stroke-linecap="round"
          />
        </>
      )}
    </svg>
  );
}
