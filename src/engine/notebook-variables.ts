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
    for cls in type(value).__mro__:
        kind = cls.__module__.split(".")[0] + "." + cls.__name__
        if kind in ("pandas.Series", "pandas.DataFrame", "polars.Series", "polars.DataFrame"):
            return kind
        if kind == "numpy.ndarray" and value.ndim in (1, 2) and value.dtype.kind in "fiu":
            return kind

def listing():
    found = [(key, kind_of(value), value) for key, value in list(namespace.items()) if not key.startswith("_")]
    return "".join("%s\\t%s\\t%s\\n" % (key, kind, " x ".join(map(str, value.shape))) for key, kind, value in found if kind)

def csv_of(value):
    kind = kind_of(value)
    if not kind:
        raise LookupError("The kernel has no Series, DataFrame or array of numbers by that name. Run the cell that makes it.")
    if value.shape[0] * (value.shape + (1,))[1] > ${MOST_CELLS}:
        raise LookupError("It has over ${MOST_CELLS / 1e6} million cells, too many to send from the kernel. Save it as Parquet, and audit the file.")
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

try:
    reply = {"${MIME}": listing() + "\\n" if name is None else csv_of(namespace.get(name))}
except Exception as error:
    reply = {"${FAILURE}": str(error)}
__import__("sys").modules["IPython"].get_ipython().display_pub.publish(reply)
`;

/** Runs in a namespace of its own, so it leaves no names behind. A JSON string is a Python string too, so the name is data. */
function codeFor(name: string | null): string {
  const scope = `{"namespace": __import__("builtins").globals(), "name": ${name === null ? 'None' : JSON.stringify(name)}}`;
  return `__import__("builtins").exec(${JSON.stringify(PYTHON)}, ${scope})`;
}

async function ask(execute: Execute, name: string | null): Promise<Uint8Array> {
  let reply: { mime: string; data: Uint8Array } | undefined;
  for await (const { items } of execute(codeFor(name)))
    reply ??= items.find(({ mime }) => mime === MIME || mime === FAILURE);
  if (reply?.mime === MIME) return reply.data;
  return refuse('unreadable', reply ? new TextDecoder().decode(reply.data) : 'The kernel sent no data.');
}

export async function listVariables(execute: Execute): Promise<Variable[]> {
  const lines = new TextDecoder()
    .decode(await ask(execute, null))
    .split('\n')
    .filter(Boolean);
  return lines.map((line) => line.split('\t')).map(([name, type, shape]) => ({ name, type, shape }));
}

export function exportVariable(execute: Execute, name: string): Promise<Uint8Array> {
  return ask(execute, name);
}
