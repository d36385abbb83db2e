// A library with nothing but one packed function, whose name is `variant`.
#include <mxnet/runtime/registry.h>

extern "C" const char variant[];

MXNET_REGISTER_GLOBAL(variant).set_body(
    [](mxnet::runtime::MXNetArgs arguments, mxnet::runtime::MXNetRetValue* result) {
      *result = 2 * arguments[0].operator int64_t();
    });
