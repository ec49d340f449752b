/** The oldest browsers that the site works in. Tailwind and WebAssembly SIMD set them. */
export const FLOORS = { safari: "16.4", ios: "16.4", chrome: "111", edge: "111", firefox: "128" };

export const OLDEST_BROWSERS = `iOS or Safari ${FLOORS.safari}, Chrome ${FLOORS.chrome} or Firefox ${FLOORS.firefox}`;

/** Safari and Chrome learned this unit in just those versions, and Firefox a little earlier. index.css asks too. */
export const FLOOR_PROBE = "width: 1rlh";
