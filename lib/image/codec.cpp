#include "image/codec.h"

#include "base/module.h"
#include "image/bmp/bmp.h"
#include "image/ico/ico.h"
#include "image/jpeg/jpeg.h"
#include "image/png/png.h"
#include "image/pnm/pnm.h"
#include "image/psd/psd.h"

namespace postfx {

const Codec& codec_for(const Format& format) {
  static constexpr Codec kJpeg{decode_jpeg, encode_jpeg};
  static constexpr Codec kPng{decode_png, encode_png};
  static constexpr Codec kPnm{decode_pnm, encode_pnm};
  static constexpr Codec kIco{decode_ico, encode_ico};
  static constexpr Codec kBmp{decode_bmp, encode_bmp};
  static constexpr Codec kPsd{decode_psd, nullptr};
  if (format.name == "bmp") return kBmp;
  if (format.name == "psd") return kPsd;
  if (format.name == "ico") return kIco;
  if (format.name == "jpeg") return kJpeg;
  if (format.name == "png") return kPng;
  if (format.name == "pnm" || format.name == "pam" || format.name == "pfm") return kPnm;
  const bool has_own_module = format.name == "webp" || format.name == "gif" ||
                              format.name == "avif" || format.name == "heic" ||
                              format.name == "tiff" || format.name == "exr";
  return *static_cast<const Codec*>(
      module_symbol(std::string(has_own_module ? format.name : "oiio"), "postfx_codec"));
}

}  // namespace postfx
