#pragma once

#include <memory>
#include <span>
#include <string>

#include "base/buffer.h"

struct inflate_state;

namespace postfx::png {

/// Reads a zlib stream that lies in several pieces, as much at a time as the caller wants.
class Inflater {
 public:
  explicit Inflater(std::span<const Bytes> pieces);
  ~Inflater();
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;

  /// Returns less than `size` only where the data ends. Throws if it is damaged.
  std::size_t read(std::uint8_t* out, std::size_t size);

 private:
  std::span<const Bytes> pieces_;
  std::unique_ptr<inflate_state> state_;
};

/// A whole zlib stream of metadata. Throws past a size that no real profile or note has.
std::string inflate_metadata(Bytes stream);

/// Deflates with ISA-L: several times as fast as zlib, and as tight on a filtered photograph.
/// The results of a run of calls, of which only the final one is `last`, join into one raw stream.
Buffer deflate_quickly(Bytes data, bool last);

/// The same as a whole zlib stream.
Buffer zlib_quickly(Bytes data);

/// A whole zlib stream by libdeflate, which finds the long matches of drawings and screenshots.
Buffer deflate_thoroughly(Bytes data, int level);

/// The Adler-32 checksum that ends a zlib stream.
struct Adler {
  std::uint32_t value = 1;
  std::size_t length = 0;

  static Adler of(Bytes data);
  [[nodiscard]] Adler followed_by(const Adler& next) const;
};

}  // namespace postfx::png
