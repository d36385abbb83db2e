// The operator "shrink": zero within a threshold, and beyond it either x (hard) or x moved towards
// zero by the threshold (soft).
#include <cmath>
#include <locale>
#include <sstream>
#include <stdexcept>
#include <string>

#include "mxnet/lib_api.h"

using namespace mxnet::ext;

namespace {

using Attrs = std::unordered_map<std::string, std::string>;
using Shapes = std::vector<std::vector<unsigned int>>;
using Tensors = std::vector<MXTensor>;

// Parameters arrive as text. An exception becomes an MXNetException in Java.
struct Params {
  float threshold;
  bool soft;

  explicit Params(const Attrs& attrs) : soft(attrs.at("mode") == "soft") {
    // std::stof would follow the JVM's locale, in which the decimal mark may be a comma.
    std::istringstream text(attrs.at("threshold"));
    text.imbue(std::locale::classic());
    if (!(text >> threshold) || threshold < 0) {
      throw std::invalid_argument("threshold must be a finite number, and not negative");
    }
  }
};

MXReturnValue ParseAttrs(const Attrs& attrs, int* inputs, int* outputs) {
  Params checked(attrs);
  *inputs = 1;
  *outputs = 1;
  return MX_SUCCESS;
}

MXReturnValue InferType(const Attrs&, std::vector<int>* in, std::vector<int>* out) {
  if (in->at(0) != kFloat32) {
    throw std::invalid_argument("x must be float32");
  }
  out->at(0) = kFloat32;
  return MX_SUCCESS;
}

MXReturnValue InferShape(const Attrs&, Shapes* in, Shapes* out) {
  out->at(0) = in->at(0);
  return MX_SUCCESS;
}

MXReturnValue Forward(const Attrs& attrs, Tensors* in, Tensors* out, const OpResource&) {
  Params params(attrs);
  const float* x = in->at(0).data<float>();
  float* y = out->at(0).data<float>();
  float step = params.soft ? params.threshold : 0;
  for (int64_t i = 0, size = in->at(0).size(); i < size; i++) {
    y[i] = std::abs(x[i]) <= params.threshold ? 0 : x[i] - std::copysign(step, x[i]);
  }
  return MX_SUCCESS;
}

// Its inputs are the gradients of the outputs, then the inputs, then the outputs.
MXReturnValue Backward(const Attrs& attrs, Tensors* in, Tensors* out, const OpResource&) {
  Params params(attrs);
  const float* dy = in->at(0).data<float>();
  const float* x = in->at(1).data<float>();
  float* dx = out->at(0).data<float>();
  for (int64_t i = 0, size = in->at(1).size(); i < size; i++) {
    dx[i] = std::abs(x[i]) <= params.threshold ? 0 : dy[i];
  }
  return MX_SUCCESS;
}

}  // namespace

REGISTER_OP(shrink)
    .setParseAttrs(ParseAttrs)
    .setInferType(InferType)
    .setInferShape(InferShape)
    .setForward(Forward, "cpu")
    .setBackward(Backward, "cpu");

MXReturnValue initialize(int /* MXNet's version */) { return MX_SUCCESS; }
