// Invented diaries, for the unit tests, the browser tests and the benchmark.
import { readdirSync, readFileSync } from "node:fs";
import { parse } from "smol-toml";

const FOODS = new URL("../../../content/foods/", import.meta.url);
const read = (name) => parse(readFileSync(new URL(name, FOODS), "utf8"));

export const allFoods = () =>
  readdirSync(new URL("items", FOODS)).flatMap((name) =>
    read(`items/${name}`).food.map((food) => ({ aliases: [], ...food })),
  );
export const allChallenges = () =>
  read("groups.toml").challenge.map((challenge) => ({ other_foods: [], ...challenge }));

/** A Monday. */
export const START = "2027-01-04";
export const dayAt = (index, start = START) =>
  new Date(Date.parse(start) + index * 86_400_000).toISOString().slice(0, 10);

/** A stored document. A list gives a cell for each of its items. */
export function doc(id, values, time = 1) {
  const cells = Object.entries(values).flatMap(([kind, value]) =>
    Array.isArray(value) && kind !== "screening"
      ? value.map((one, key) => [`${kind}:${String(key).padStart(2, "0")}`, [one, time]])
      : [[kind, [value, time]]],
  );
  return { id, cells: Object.fromEntries(cells) };
}

/** Uniform in [0, 1), by the Park and Miller generator. */
export function seeded(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

const MENU =
  "onion,garlic,milk,white rice,chicken,eggs,banana,apple,coffee,oats,potatoes,carrots,salmon,cheddar,pasta,spinach,honey,tofu,strawberries,lentils".split(
    ",",
  );

/**
 * Whole-number scores with mean 4, SD 1.5 and autocorrelation 0.4; 20 foods, each on 20 to 50% of days; 15% of days
 * missing. With a `delay`, the first food adds `effect` points that many days later.
 */
export function simulate(
  random,
  {
    days = 84,
    start = START,
    delay,
    effect = 2,
    leftovers = 0,
    diet = 0,
    weekend = 0,
    twin = false,
    missing = 0.15,
  } = {},
) {
  const normal = () => 1.5 * Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  const rates = MENU.map(() => 0.2 + 0.3 * random());
  const docs = diet ? [doc("program:a", { started: start, eliminating: dayAt(28, start) })] : [];
  const menus = [];
  let noise = normal();
  for (let day = 0; day < days; day++) {
    const [isWeekend, isDieting] = [day % 7 >= 5, diet > 0 && day >= 28];
    const ate = rates.map((rate, food) => {
      if (day > 0 && random() < leftovers) return menus[day - 1][food];
      if (weekend && food < 5) return random() < (isWeekend ? 0.7 : 0.15);
      return random() < (isDieting && food < 10 ? rate * 0.2 : rate);
    });
    if (twin && random() < 0.8) ate[1] = ate[0];
    menus.push(ate);
    const exact =
      4 + noise - (isDieting ? diet : 0) + (isWeekend ? weekend : 0) + (menus[day - delay]?.[0] ? effect : 0);
    noise = 0.4 * noise + Math.sqrt(1 - 0.4 ** 2) * normal();
    if (random() < missing) continue;
    const score = Math.min(10, Math.max(0, Math.round(exact)));
    const eaten = MENU.filter((_, food) => ate[food]);
    const meal = [0, 1, 2].map((turn) => eaten.filter((_, at) => at % 3 === turn).join(", ") || "water");
    docs.push(
      doc(dayAt(day, start), {
        pain: score,
        bloating: score,
        stool: [score > 5 ? 6 : 4, score < 3 ? 2 : 5],
        meal,
        medicine: ["Peppermint oil"],
      }),
    );
  }
  return docs;
}
