// Operators for the tests of MX.loadLibrary. The same object is linked into several libraries, each
// with its own value of `variant`.
#include <stdexcept>
#include <string>

#include "mxnet/lib_api.h"

extern "C" const char variant[];

namespace {
using namespace mxnet::ext;
using Attrs = std::unordered_map<std::string, std::string>;
using Shapes = std::vector<std::vector<unsigned int>>;
using Tensors = std::vector<MXTensor>;

template <int kInputs, int kOutputs>
MXReturnValue Counts(const Attrs& attrs, int* inputs, int* outputs) {
  if (attrs.count("complain")) {
    MX_ERROR_MSG << attrs.at("complain");
    return MX_FAIL;
  }
  *inputs = kInputs;
  *outputs = kOutputs;
  return attrs.count("sulk") ? MX_FAIL : MX_SUCCESS;
}

MXReturnValue NeedsFactor(const Attrs& attrs, int* inputs, int* outputs) {
  std::stod(attrs.at("factor"));
  return Counts<1, 1>(attrs, inputs, outputs);
}

MXReturnValue SameType(const Attrs&, std::vector<int>* in, std::vector<int>* out) {
  out->assign(out->size(), in->at(0));
  return MX_SUCCESS;
}

MXReturnValue SameShape(const Attrs&, Shapes* in, Shapes* out) {
  out->assign(out->size(), in->at(0));
  return MX_SUCCESS;
}

MXReturnValue FirstInput(const Attrs&, std::vector<int>* mutated) {
  mutated->push_back(0);
  return MX_SUCCESS;
}

// In float64, so that a test sees exactly which number arrived.
MXReturnValue Scale(const Attrs& attrs, Tensors* in, Tensors* out, const OpResource&) {
  if (in->at(0).dtype != kFloat64) {
    throw std::invalid_argument("scale takes float64");
  }
  double factor = std::stod(attrs.at("factor"));
  double sign = attrs.count("negate") && attrs.at("negate") == "true" ? -1 : 1;
  for (int64_t i = 0; i < in->at(0).size(); i++) {
    out->at(0).data<double>()[i] = sign * factor * in->at(0).data<double>()[i];
  }
  return MX_SUCCESS;
}

MXReturnValue SumAndDifference(const Attrs&, Tensors* in, Tensors* out, const OpResource&) {
  for (int64_t i = 0; i < in->at(0).size(); i++) {
    float a = in->at(0).data<float>()[i];
    float b = in->at(1).data<float>()[i];
    out->at(0).data<float>()[i] = a + b;
    out->at(1).data<float>()[i] = a - b;
  }
  return MX_SUCCESS;
}

MXReturnValue Tick(const Attrs&, Tensors* in, Tensors* out, const OpResource&) {
  out->at(0).data<float>()[0] = in->at(0).data<float>()[0]++;
  return MX_SUCCESS;
}

CustomOp& Add(const char* name, parseAttrs_t counts, fcomp_t forward) {
  return Registry<CustomOp>::get()
      ->add(name)
      .setParseAttrs(counts)
      .setInferType(SameType)
      .setInferShape(SameShape)
      .setForward(forward, "cpu");
}

bool RegisterAll() {
  std::string kind = variant;
  if (kind == "good") {
    Add("scale", NeedsFactor, Scale).setBackward(Scale, "cpu");
    Add("sum_and_difference", Counts<2, 2>, SumAndDifference);
    Add("single", Counts<1, 1>, Tick);
    Add("tick", Counts<1, 1>, Tick).setMutateInputs(FirstInput);
  } else if (kind == "many") {
    for (int i = 0; i < 2000; i++) {
      Add((new std::string("many" + std::to_string(i)))->c_str(), Counts<1, 1>, Tick);
    }
  } else {
    Add("bystander", Counts<1, 1>, Tick);
    if (kind == "incomplete") {
      Add("shapeless", Counts<1, 1>, Tick).setInferShape(nullptr);
    } else if (kind == "gradient") {
      Add("Convolution2", Counts<1, 1>, Tick).setBackward(Tick, "cpu");
      Add("_backward_Convolution2", Counts<1, 1>, Tick);
    } else if (kind != "unwilling") {
      Add(variant, Counts<1, 1>, Tick);
    }
  }
  return true;
}

const bool kRegistered = RegisterAll();
}  // namespace

MXReturnValue initialize(int) {
  if (std::string(variant) == "unwilling") {
    MX_ERROR_MSG << "not today";
    return MX_FAIL;
  }
  return MX_SUCCESS;
}
