#pragma once

#include <functional>
#include <optional>

#include "image/codec.h"

namespace postfx {

/// Cuts a stream of bytes into picture files without decoding them, and without waiting for a byte
/// more than the current picture has. PNG, JPEG and binary PNM or PAM pictures may follow each
/// other; any other format is the whole stream.
class PictureStream {
 public:
  /// Like read(2): waits for some bytes, and returns 0 at the end.
  using Source = std::function<std::size_t(std::uint8_t* out, std::size_t size)>;

  PictureStream(Source source, const Limits& limits)
      : source_(std::move(source)), limits_(limits) {}

  /// Nothing at the end. A last picture that is cut short is returned for its decoder to refuse.
  std::optional<Buffer> next();

  /// Whether no picture follows. Waits until that is known.
  bool at_end();

 private:
  /// Reads until `count` bytes are pending. False if the stream ends first.
  bool fill(std::size_t count);
  [[nodiscard]] std::string_view pending() const { return text_of(pending_.bytes()); }

  // Each gives the length of the picture at the start of the pending bytes.
  std::size_t measure_png();
  std::size_t measure_pnm();
  std::size_t measure_jpeg();
  std::size_t measure_rest();

  Source source_;
  Limits limits_;
  Buffer pending_;
  bool ended_ = false;
  bool after_picture_ = false;
  bool after_jpeg_ = false;
};

}  // namespace postfx
