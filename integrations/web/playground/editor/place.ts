// Where the cursor is in a TOML file, which may be unfinished.

export interface Place {
  /** The keys that lead there. Lists add none. */
  keys: string[];
  /** A key is being written, or a value, or a text in quotes. */
  is: "key" | "value" | "text" | "comment";
}

const TOKEN = /#.*|"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|[\p{L}\p{N}_-]+|\S|\n/gu;

const isOpenText = (token: string) => /^["']/.test(token) && !/^("""[^]*"""|'''[^]*'''|"(\\.|[^"\\])*"|'[^']*')$/.test(token);

/** `before` is the file up to the cursor. A key that ends there is still being written, and is left out. */
export function placeAfter(before: string): Place {
  /** The open inline tables and lists, each with the keys that lead to it. */
  const open: { sign: string; keys: string[] }[] = [];
  let [table, keys]: string[][] = [[], []];
  let [isKey, isHeader, word, last] = [true, false, "", ""];
  for (const [token] of before.matchAll(TOKEN)) {
    const inner = open.at(-1);
    last = token;
    if (token === "\n" && !inner) [keys, isKey, isHeader, word] = [table, true, false, ""];
    else if (token === "[" && isKey && !inner) [keys, isHeader] = [[], true];
    else if (token === "]" && isHeader) [table, isHeader, isKey] = [[...keys, word], false, false];
    else if (isKey && (token === "." || token === "=")) [keys, isKey, word] = [[...keys, word], token === ".", ""];
    else if (token === "{" || token === "[") {
      open.push({ sign: token, keys });
      isKey = token === "{";
    } else if (token === "}" || token === "]") [keys, isKey] = [open.pop()?.keys ?? keys, false];
    else if (token === "," && inner) [keys, isKey] = [inner.keys, inner.sign === "{"];
    else if (isKey && !/^[#\n]/.test(token)) word = token.replace(/^["']|["']$/g, "");
  }
  if (last.startsWith("#")) return { keys, is: "comment" };
  return { keys, is: isKey ? "key" : isOpenText(last) ? "text" : "value" };
}
