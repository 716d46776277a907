// Reads, names and orders the grammatical features of Universal Dependencies, such as Case=Dat. A feature that is not
// listed here still works: it goes last, under its own name.

/** @typedef {Record<string, string[]>} Features A form may fill several cells: Case=Acc,Nom. */

/**
 * Each feature's values, in the order of a grammar book. The features are in the order
 * in which their names are said: "negative present active participle".
 * @type {Record<string, Record<string, string>>}
 */
const names = {
  Polarity: { Pos: "", Neg: "negative" },
  Variant: { Long: "long", Short: "short" },
  Declension: { Strong: "strong", Weak: "weak", Mixed: "mixed" },
  Degree: { Pos: "positive", Equ: "equative", Cmp: "comparative", Sup: "superlative", Abs: "absolute superlative", Dim: "diminutive" },
  Aspect: { Imp: "imperfective", Perf: "perfective", Prog: "progressive", Hab: "habitual" },
  Tense: { Pres: "present", Imp: "imperfect", Past: "past", Pqp: "pluperfect", Fut: "future" },
  Voice: { Act: "active", Mid: "middle", Pass: "passive", Cau: "causative" },
  Mood: { Ind: "indicative", Sub: "subjunctive", Cnd: "conditional", Pot: "potential", Opt: "optative", Jus: "jussive", Imp: "imperative" },
  VerbForm: { Inf: "infinitive", Fin: "", Sup: "supine", Ger: "gerund", Conv: "converb", Part: "participle", Vnoun: "verbal noun" },
  Case: {
    Nom: "nominative", Abs: "absolutive", Erg: "ergative", Gen: "genitive", Par: "partitive", Dat: "dative", Acc: "accusative",
    Ins: "instrumental", Loc: "locative", Ine: "inessive", Ela: "elative", Ill: "illative", Ade: "adessive", Abl: "ablative",
    All: "allative", Ess: "essive", Tra: "translative", Abe: "abessive", Com: "comitative", Voc: "vocative",
  },
  Person: { 1: "1st", 2: "2nd", 3: "3rd", 0: "impersonal" },
  Definite: { Ind: "indefinite", Def: "definite", Cons: "construct" },
  Gender: { Com: "common", Masc: "masculine", Fem: "feminine", Neut: "neuter" },
  Number: { Sing: "singular", Dual: "dual", Plur: "plural" },
  Animacy: { Hum: "human", Anim: "animate", Nhum: "animal", Inan: "inanimate" },
  Polite: { Infm: "informal", Form: "formal", Depr: "depreciative" },
  Style: { Arch: "archaic", Coll: "colloquial", Rare: "rare" },
  Clitic: { Yes: "with clitics" },
  Abbr: { Yes: "abbreviated" },
};

/**
 * @param {string} [text] such as "Case=Acc,Nom|Number=Plur"
 * @returns {Features}
 */
export const parseFeatures = (text = "") => Object.fromEntries(
  text.split("|").map((pair) => pair.split("=")).filter(([, values]) => values).map(([name, values]) => [name, values.split(",")]));

/** @type {(feature: string) => Record<string, string>} */
const valuesOf = (feature) => (Object.hasOwn(names, feature) ? names[feature] : {});

/**
 * Returns a comparison that sorts strings as a list does. Those that the list lacks go last, in alphabetical order.
 * @type {(list: string[]) => (a: string, b: string) => number}
 */
const inOrderOf = (list) => (a, b) => (list.indexOf(a) + 1 || Infinity) - (list.indexOf(b) + 1 || Infinity) || a.localeCompare(b, "en");

/**
 * Returns a comparison for the values of a feature. The value "", for a form that lacks the feature, comes first.
 * @param {string} feature
 */
export const valueOrder = (feature) =>
  inOrderOf(["", ...(feature === "Person" ? ["1", "2", "3"] : Object.keys(valuesOf(feature)))]); // Object.keys would put person 0 first

/**
 * Puts features into words. Number=Plur|Person=3 gives "3rd plural", and Gender=Fem,Neut gives "feminine, neuter".
 * @param {Features} features
 */
export function describe(features) {
  /** @type {(feature: string, value: string) => string} */
  const name = (feature, value) =>
    (Object.hasOwn(valuesOf(feature), value) ? valuesOf(feature)[value] : value === "Yes" ? feature.toLowerCase() : `${feature}=${value}`);
  return Object.keys(features).sort(inOrderOf(Object.keys(names)))
    .map((feature) => features[feature].toSorted(valueOrder(feature)).map((value) => name(feature, value)).filter(Boolean).join(", "))
    .filter(Boolean).join(" ");
}
