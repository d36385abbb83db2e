// Stands in for MXNet's Torch plugin: functions in libmxnet's own registry that decode the
// parameters `format` and `args`. Arrays are only handles here, so the C API does the work.
#include <dmlc/strtonum.h>
#include <mxnet/c_api.h>
#include <mxnet/ndarray.h>

#include <map>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

// A library in which this is not empty also registers a function of that name.
extern "C" const char variant[];
// The test's LuaJIT defines this.
extern "C" __attribute__((weak)) int luaJIT_setmode();

namespace {
using mxnet::NDArray;
using Params = std::map<std::string, std::string>;

void Check(int status) {
  if (status != 0) {
    throw std::runtime_error(MXGetLastError());
  }
}

void Invoke(const char* name, std::vector<NDArrayHandle> in, NDArrayHandle out, Params params) {
  OpHandle op;
  Check(NNGetOpHandle(name, &op));
  std::vector<const char*> keys, values;
  for (auto& param : params) {
    keys.push_back(param.first.c_str());
    values.push_back(param.second.c_str());
  }
  int count = 1;
  NDArrayHandle* outputs = &out;
  Check(MXImperativeInvoke(op, in.size(), in.data(), &count, &outputs, keys.size(), keys.data(),
                           values.data(), nullptr));
}

struct Call {
  NDArray** in;
  NDArray** out;
  Params params;

  // The value at a place in `format`, which must have the given letter there.
  std::string Value(size_t place, char letter) const {
    if (params.at("format").size() <= place || params.at("format")[place] != letter) {
      throw std::runtime_error("bad format " + params.at("format"));
    }
    std::istringstream args(params.at("args"));
    std::string value;
    for (size_t i = 0; i <= place; i++) {
      std::getline(args, value, ',');
    }
    return value;
  }

  std::string Real(size_t place) const { return std::to_string(dmlc::stof(Value(place, 'f'))); }
};

// Gives a text back as its bytes.
void Say(const Call& call, const std::string& text) {
  Invoke("_zeros", {}, call.out[0], {{"shape", std::to_string(text.size())}, {"dtype", "uint8"}});
  Check(MXNDArraySyncCopyFromCPU(call.out[0], text.data(), text.size()));
}

void Echo(const Call& call) {
  std::string text;
  for (auto& param : call.params) {
    text += (text.empty() ? "" : " ") + param.first + "=" + param.second;
  }
  Say(call, text);
}

void Ones(const Call& call) {
  static const char* const kTypes[] = {"float32", "float64", "float16", "uint8",
                                       "int32",   "int8",    "int64"};
  std::string shape = "(";
  for (size_t i = 1; i < call.params.at("format").size(); i++) {
    shape += call.Value(i, 'i') + ",";
  }
  int type = call.params.count("dtype") ? std::stoi(call.params.at("dtype")) : 0;
  Invoke("_ones", {}, call.out[0],
         {{"shape", shape + ")"}, {"ctx", call.params.at("ctx")}, {"dtype", kTypes[type]}});
}

void AddScalar(const Call& call) {
  Invoke("_plus_scalar", {call.in[0]}, call.out[0], {{"scalar", call.Real(2)}, {"is_int", "0"}});
}

void Mm(const Call& call) { Invoke("dot", {call.in[0], call.in[1]}, call.out[0], {}); }

void Sort(const Call& call) {
  Params order = {{"is_ascend", std::stoi(call.Value(3, 'b')) ? "0" : "1"}};
  Invoke("sort", {call.in[0]}, call.out[0], order);
  Invoke("argsort", {call.in[0]}, call.out[1], order);
}

void Lua(const Call& call) { Say(call, luaJIT_setmode ? "present" : "absent"); }

mxnet::NDArrayFunctionReg& Add(const char* name, int inputs, int outputs, void (*run)(const Call&)) {
  return dmlc::Registry<mxnet::NDArrayFunctionReg>::Get()
      ->__REGISTER__(name)
      .set_body([run](NDArray** in, float*, NDArray** out, int count, char** keys, char** values) {
        Call call{in, out, {}};
        for (int i = 0; i < count; i++) {
          call.params[keys[i]] = values[i];
        }
        run(call);
      })
      .set_num_use_vars(inputs)
      .set_num_mutate_vars(outputs)
      .set_type_mask(mxnet::kAcceptEmptyMutateTarget);
}

bool RegisterAll() {
  if (variant[0] != 0) {
    Add(variant, 0, 1, Echo);
    return true;
  }
  Add("_th_add_scalar", 1, 1, AddScalar)
      .add_argument("x", "NDArray", "The array.")
      .add_argument("value", "float", "What to add to each element.");
  Add("_th_mm", 2, 1, Mm);
  Add("_th_ones", 0, 1, Ones);
  Add("_th_sort", 1, 2, Sort)
      .add_argument("x", "NDArray", "The array.")
      .add_argument("descending", "boolean", "Whether the largest comes first.");
  Add("_th_echo", 2, 1, Echo);
  Add("_th_echo_alone", 0, 1, Echo);
  Add("_th_echo_declared", 1, 1, Echo)
      .add_argument("n", "int", "")
      .add_argument("x", "NDArray", "")
      .add_argument("mode", "string", "");
  Add("_th_lua", 0, 1, Lua);
  return true;
}

const bool kRegistered = RegisterAll();
}  // namespace
