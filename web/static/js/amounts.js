// Amounts, written as the browser's locale writes them. They come from the server as decimal strings, and keep their decimals.

const formats = new Map();

/** The host types a sign, not a currency, so the dollar stands in for it. A sign of letters is spaced as a code is. */
function format(places, sign, signDisplay) {
  const currency = sign && { style: "currency", currency: "USD", currencyDisplay: /[\p{L}.]$/u.test(sign) ? "code" : "narrowSymbol" };
  const key = `${places} ${signDisplay} ${currency && currency.currencyDisplay}`;
  if (!formats.has(key)) formats.set(key, new Intl.NumberFormat([], { ...currency, signDisplay, minimumFractionDigits: places, maximumFractionDigits: places }));
  return formats.get(key);
}

function write(text, sign, signDisplay) {
  const parts = format(text.split(".")[1]?.length ?? 0, sign, signDisplay).formatToParts(Number(text));
  return parts.map(({ type, value }) => (type === "currency" ? sign : type === "minusSign" ? "−" : value)).join("");
}

/** "$1,250.50", "1 250,50 kr", "−$5.00", or with no sign "10,000". */
export const written = (text, sign = "") => write(text, sign, "auto");

/** With a plus for a gain. */
export const signed = (text, sign = "") => write(text, sign, "exceptZero");

/** Without decimals that are all zero: "$30", but "$30.50". */
export const rounded = (text, sign = "") => written(text.replace(/\.0+$/, ""), sign);
