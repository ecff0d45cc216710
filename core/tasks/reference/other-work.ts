/** Words for kernels that solve nothing, whatever the assignment is. */
const chores = 'hello|hola|print|imprim|init|inicializ|fill|llena|rellena|setup|warm';

/** Words that name another computation, from the labs that courses set. Each is the start of a word of the name. */
const otherWork = new RegExp(
  `\\b(${[
    chores,
    'histo|trans?\\b|transpo|traspu|transpu|gr[ae]y|gris|rgb|bright|brillo|invert|threshold|convert|clamp|satur|umbral|resize|rotat',
    'sort|ordena|merge|search|busca|count|contar|revers|fft|bfs|hash|crypt|cipher|cifra|kmeans|knn|dijkstra|floyd',
    'mandel|julia|fractal|ray\\b|raytrac|bezier|monte|pi\\b|prim(e|os?\\b)|fibon|queen|sudoku',
    'n ?body|particle|particula|move|life|fluid|heat|calor|diffus|difus|jacobi|velocit|pressure|propagat|simula',
    'spmv|[sd]?axpy|[sd]?gemv|matvec|mat\\w* vec|vec\\w* mat|scale\\b|squar|sqrt|sub\\b|subtr|resta|minus|divi[ds]',
    'max|min\\b|minim|argm',
    'relu|gelu|swiglu|sigmoid|softmax|tanh|normaliz|norm\\b|layernorm|batchnorm|rmsnorm|attention|attn|pool|loss|entropy',
    'dropout|backward|grad\\b|gradients\\b|adam|rope|quant|dequant|embed|bias|activation',
  ].join('|')})`,
);

/** A matrix-vector product and a maximum are other work, even where the name also has a task's word. */
const nearMiss = /\b(mat\w* (mul\w* )?vec|matvec|[sd]?gemv|(arg)?(max|min\b|minim|minmax))/;
const filter = /conv|stencil|filt/;

export const wordsOf = (name: string): string =>
  name
    .replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)|(?<=\d[dD])(?=[A-Za-z])|(?<=\d)(?=[A-Za-z][a-z])|[_.-]/g, ' ')
    .toLowerCase();

/** Whether the name is that of a filter in so many dimensions. */
export function namesFilterIn(dimensions: 1 | 3, name: string): boolean {
  const words = wordsOf(name);
  return filter.test(words) && new RegExp(`\\b${dimensions} ?d\\b`).test(words);
}

const namesNearMiss = (name: string): boolean =>
  nearMiss.test(wordsOf(name)) || namesFilterIn(1, name) || namesFilterIn(3, name);

export const namesOtherWork = (name: string): boolean => otherWork.test(wordsOf(name)) || namesNearMiss(name);

export const namesChore = (name: string): boolean => new RegExp(`\\b(${chores})`).test(wordsOf(name));

/** A test of names for one of the engine's tasks. */
export const namedLike =
  (words: RegExp) =>
  (name: string): boolean =>
    words.test(name) && !namesNearMiss(name);
