// Lists and exports a notebook's variables through a Python kernel.
import { refuse } from '../core/refusal';

/** The part of the Jupyter extension's kernel that Hurdle uses, with the cancellation token already bound. */
export type Execute = (code: string) => AsyncIterable<{ items: { mime: string; data: Uint8Array }[] }>;

export interface Variable {
  name: string;
  type: string;
  shape: string;
}

const MIME = 'text/vnd.hurdle';
const FAILURE = 'text/vnd.hurdle.failure';
const MOST_CELLS = 20_000_000;

// Types are told by name, so that no library is imported. The reply is displayed, not printed: a Jupyter server
// drops printed text that comes too fast.
const PYTHON = `
def kind_of(value):
    if isinstance(value, dict) and value and all(is_series(each) for each in value.values()):
        return "dict of Series"
    for cls in type(value).__mro__:
        kind = cls.__module__.split(".")[0] + "." + cls.__name__
        if kind in ("pandas.Series", "pandas.DataFrame", "polars.Series", "polars.DataFrame"):
            return kind
        if kind == "numpy.ndarray" and value.ndim in (1, 2) and value.dtype.kind in "fiu":
            return kind

def is_series(value):
    return not isinstance(value, dict) and kind_of(value) == "pandas.Series"

def shape_of(value):
    return (max(map(len, value.values())), len(value)) if isinstance(value, dict) else value.shape

def listing():
    found = [(key, kind_of(value), value) for key, value in list(namespace.items()) if not key.startswith("_")]
    return "".join("%s\\t%s\\t%s\\n" % (key, kind, " x ".join(map(str, shape_of(value)))) for key, kind, value in found if kind)

def code_of(source):
    return "".join("".join(line.split("#")[0].split()) for line in source.splitlines())

# After a restart, the same number is another cell's.
def result_of(order, source):
    sources = shell.history_manager.input_hist_raw
    if not 0 < order < len(sources) or code_of(sources[order]) != code_of(source):
        raise LookupError("The kernel has not run this cell as it stands. Run it again.")
    value = shell.history_manager.output_hist.get(order)
    if not kind_of(value):
        raise LookupError("The cell's last value is no Series, DataFrame, dict of Series or array of numbers.")
    return value

def csv_of(value, name):
    kind = kind_of(value)
    if not kind:
        raise LookupError("The kernel has no Series, DataFrame or array of numbers by that name. Run the cell that makes it.")
    rows, columns = (shape_of(value) + (1,))[:2]
    if rows * columns > ${MOST_CELLS}:
        raise LookupError("It has over ${MOST_CELLS / 1e6} million cells, too many to send from the kernel. Save it as Parquet, and audit the file.")
    if kind == "dict of Series":
        names = ["_".join(map(str, key)) if isinstance(key, tuple) else str(key) for key in value]
        return modules["pandas"].concat(list(value.values()), axis=1, keys=names, sort=True).to_csv()
    if kind == "pandas.Series":
        return value.to_frame(name if value.name is None else str(value.name)).to_csv()
    if kind == "pandas.DataFrame":
        return value.to_csv()
    if kind == "polars.Series":
        return value.to_frame(value.name or name).write_csv()
    if kind == "polars.DataFrame":
        return value.write_csv()
    rows = value.reshape(len(value), -1).tolist()
    return (name + "\\n" if value.ndim == 1 else "") + "".join(",".join(map(repr, row)) + "\\n" for row in rows)

def answer():
    if "order" in wanted:
        return csv_of(result_of(wanted["order"], wanted["source"]), wanted["name"])
    if "name" in wanted:
        return csv_of(namespace.get(wanted["name"]), wanted["name"])
    return listing() + "\\n"

modules = __import__("sys").modules
shell = modules["IPython"].get_ipython()
try:
    reply = {"${MIME}": answer()}
except Exception as error:
    reply = {"${FAILURE}": str(error)}
shell.display_pub.publish(reply)
`;

type Wanted = { name?: string } | { name: string; order: number; source: string };

/** Runs in a namespace of its own, so it leaves no names behind. JSON of strings and numbers is Python too, so `wanted` is data. */
function codeFor(wanted: Wanted): string {
  const scope = `{"namespace": __import__("builtins").globals(), "wanted": ${JSON.stringify(wanted)}}`;
  return `__import__("builtins").exec(${JSON.stringify(PYTHON)}, ${scope})`;
}

async function ask(execute: Execute, wanted: Wanted): Promise<Uint8Array> {
  let reply: { mime: string; data: Uint8Array } | undefined;
  for await (const { items } of execute(codeFor(wanted)))
    reply ??= items.find(({ mime }) => mime === MIME || mime === FAILURE);
  if (reply?.mime === MIME) return reply.data;
  return refuse('unreadable', reply ? new TextDecoder().decode(reply.data) : 'The kernel sent no data.');
}

export async function listVariables(execute: Execute): Promise<Variable[]> {
  const lines = new TextDecoder()
    .decode(await ask(execute, {}))
    .split('\n')
    .filter(Boolean);
  return lines.map((line) => line.split('\t')).map(([name, type, shape]) => ({ name, type, shape }));
}

export function exportVariable(execute: Execute, name: string): Promise<Uint8Array> {
  return ask(execute, { name });
}

/** The last value of the cell that ran as number `order`, which IPython has kept: none of its code runs again. */
export function exportResult(execute: Execute, order: number, source: string, expression: string): Promise<Uint8Array> {
  // A value with no name of its own goes by the function that gave it, which often says what it holds.
  const name = /^[\w.]*?(\w+)\(/.exec(expression)?.[1] ?? 'result';
  return ask(execute, { name, order, source });
}
