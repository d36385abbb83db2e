/* The C side: libmxnet's own interface, with nothing in between. Usage: see main. */
#include <mxnet/c_api.h>
#include <nnvm/c_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { CALLS = 1000, CHAIN = 100, FLOATS = 16 << 20, CPU = 1, FLOAT32 = 0, ON_ALL_THREADS = 2 };

static OpHandle op;
static NDArrayHandle inputs[3];
static int input_count, parameter_count;
static const char **keys, **texts;
static float *source, *target;

static void check(int status) {
  if (status != 0) {
    fprintf(stderr, "%s\n", MXGetLastError());
    exit(1);
  }
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec + time.tv_nsec / 1e9;
}

static float *values(int count) {
  float *made = malloc(count * sizeof(float));
  for (int i = 0; i < count; i++) made[i] = (i * 7 % 13 - 6) / 8.0f;
  return made;
}

static void add_input(int axes, const int64_t *shape) {
  int size = 1;
  for (int i = 0; i < axes; i++) size *= shape[i];
  check(MXNDArrayCreate64(shape, axes, CPU, 0, 0, FLOAT32, &inputs[input_count]));
  check(MXNDArraySyncCopyFromCPU(inputs[input_count++], values(size), size));
}

static NDArrayHandle invoke(NDArrayHandle *arrays) {
  int count = 0;
  NDArrayHandle *outputs = NULL;
  check(MXImperativeInvoke(op, input_count, arrays, &count, &outputs, parameter_count, keys, texts, NULL));
  return outputs[0];
}

static NDArrayHandle chain(void) {
  NDArrayHandle pair[] = {inputs[0], inputs[1]};
  for (int i = 0; i < CHAIN; i++) {
    NDArrayHandle sum = invoke(pair);
    if (i > 0) check(MXNDArrayFree(pair[0]));
    pair[0] = sum;
  }
  check(MXNDArrayWaitToRead(pair[0]));
  return pair[0];
}

/* Each of these does some work to the end, and returns how many units that was. */

static int run_calls(void) {
  for (int i = 0; i < CALLS; i++) check(MXNDArrayFree(invoke(inputs)));
  check(MXNDArrayWaitAll());
  return CALLS;
}

static int run_chain(void) {
  check(MXNDArrayFree(chain()));
  return 1;
}

static int run_copy(void) {
  memcpy(target, source, FLOATS * sizeof(float));
  return 1;
}

static void show(const float *result, int count) {
  printf("{\"result\": [");
  for (int i = 0; i < count; i++) printf("%s%.9g", i ? ", " : "", result[i]);
  printf("]}\n");
}

static void show_array(NDArrayHandle array, int count) {
  float result[count];
  check(MXNDArraySyncCopyToCPU(array, result, count));
  show(result, count);
}

static void choose(const char *name, int count, const NDArrayHandle *arrays) {
  check(NNGetOpHandle(name, &op));
  memcpy(inputs, arrays, count * sizeof(NDArrayHandle));
  input_count = count;
  parameter_count = 0;
}

static NDArrayHandle once(const char *name, NDArrayHandle *arrays, const char *key, const char *text) {
  choose(name, key ? 1 : 2, arrays);
  keys = &key, texts = &text, parameter_count = key != NULL;
  return invoke(inputs);
}

/* Any operator on the arrays of EverydayCalls.java. The words are its name, its inputs, and key=value. */
static void prepare_call(char **words) {
  add_input(2, (int64_t[]){8, 8});
  add_input(1, (int64_t[]){8});
  NDArrayHandle bias = inputs[1], pair[] = {inputs[0], NULL}, arrays[3];
  pair[1] = once("_npi_transpose", pair, "axes", "(1,0)");
  NDArrayHandle positive = once("_plus_scalar", pair, "scalar", "1");
  NDArrayHandle mask = once("_npi_greater", pair, NULL, NULL);
  static const char *names[] = {"signed", "other", "positive", "mask", "bias"}, *k[8], *v[8];
  NDArrayHandle named[] = {pair[0], pair[1], positive, mask, bias};
  int count = 0, given = 0;
  for (char **word = words + 1; *word; word++) {
    for (int i = 0; i < 5; i++)
      if (!strcmp(*word, names[i])) arrays[count++] = named[i];
    if (strchr(*word, '=')) k[given] = strtok(*word, "="), v[given++] = strtok(NULL, "");
  }
  choose(words[0], count, arrays);
  keys = k, texts = v, parameter_count = given;
  NDArrayHandle result = invoke(inputs);
  result = once("Cast", &result, "dtype", "float32");
  int axes, size = 1;
  const int64_t *shape;
  check(MXNDArrayGetShape64(result, &axes, &shape));
  while (axes > 0) size *= shape[--axes];
  show_array(result, size);
  choose(words[0], count, arrays);
  keys = k, texts = v, parameter_count = given;
}

static int (*prepare(const char *work, char **words))(void) {
  if (!strcmp(work, "memcpy")) {
    source = values(FLOATS);
    target = malloc(FLOATS * sizeof(float));
    run_copy();
    show(target + FLOATS - 16, 16);
    return run_copy;
  }
  int previous;
  uint32_t name_count;
  const char **names;
  check(MXListAllOpNames(&name_count, &names));
  check(MXSetIsNumpyShape(ON_ALL_THREADS, &previous));
  if (!strcmp(work, "call")) {
    prepare_call(words);
    return run_calls;
  }
  if (!strcmp(work, "convolution")) {
    static const char *k[] = {"kernel", "num_filter", "stride", "pad", "no_bias"};
    static const char *v[] = {"(3,3)", "4", "(2,2)", "(1,1)", "true"};
    keys = k, texts = v, parameter_count = 5;
    check(NNGetOpHandle("Convolution", &op));
    add_input(4, (int64_t[]){1, 2, 8, 8});
    add_input(4, (int64_t[]){4, 2, 3, 3});
    show_array(invoke(inputs), 64);
    return run_calls;
  }
  add_input(2, (int64_t[]){4, 8});
  if (!strcmp(work, "sum")) {
    static const char *k[] = {"axis"}, *v[] = {"(1)"};
    keys = k, texts = v, parameter_count = 1;
    check(NNGetOpHandle("_npi_sum", &op));
    show_array(invoke(inputs), 4);
    return run_calls;
  }
  add_input(2, (int64_t[]){4, 8});
  check(NNGetOpHandle("_npi_add", &op));
  int chained = !strcmp(work, "chain");
  show_array(chained ? chain() : invoke(inputs), 32);
  return chained ? run_chain : run_calls;
}

int main(int argc, char **argv) {
  if (argc < 3) {
    fprintf(stderr, "Usage: loop add|sum|convolution|chain|memcpy SECONDS, or loop call SECONDS WORD...\n");
    return 2;
  }
  int (*run)(void) = prepare(argv[1], argv + 3);
  while (getchar() != EOF) {
    double start = now();
    long units = 0;
    do units += run();
    while (now() - start < atof(argv[2]));
    printf("{\"seconds\": %g}\n", (now() - start) / units);
    fflush(stdout);
  }
  return 0;
}
