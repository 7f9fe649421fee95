#include "image/stream.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "base/endian.h"
#include "image/png/chunks.h"
#include "image/pnm/header.h"

namespace postfx {
namespace {

constexpr std::string_view kJpegStart = "\xFF\xD8\xFF";

}  // namespace

bool PictureStream::fill(std::size_t count) {
  constexpr std::size_t kLeastRead = std::size_t{64} << 10;
  constexpr std::size_t kMostRead = std::size_t{64} << 20;
  while (pending_.size() < count && !ended_) {
    const std::size_t held = pending_.size();
    const std::size_t room = std::clamp(count - held, kLeastRead, kMostRead);
    const std::size_t got = source_(pending_.extend(room), room);
    pending_.resize(held + got);
    ended_ = got == 0;
  }
  return pending_.size() >= count;
}

std::size_t PictureStream::measure_rest() {
  fill(std::numeric_limits<std::size_t>::max());
  return pending_.size();
}

std::size_t PictureStream::measure_png() {
  for (std::size_t at = png::kSignature.size(); fill(at + 8);) {
    const bool last = pending().substr(at + 4, 4) == "IEND";
    at += 12 + std::size_t{load_uint(pending_.data() + at, 4)};
    if (last) return at;
  }
  return pending_.size();
}

std::size_t PictureStream::measure_pnm() {
  do {
    if (const std::optional<pnm::Header> header = pnm::read_header(pending())) {
      ImageAllocator(limits_).check(header->size.width, header->size.height);
      return header->text ? measure_rest() : header->length + header->raster_bytes();
    }
  } while (fill(pending_.size() + 1));
  return pending_.size();
}

std::size_t PictureStream::measure_jpeg() {
  constexpr std::uint8_t kEnd = 0xD9;
  for (std::size_t at = 2; fill(at + 2);) {
    const std::uint8_t marker = pending_.data()[at + 1];
    if (pending_.data()[at] != 0xFF) {
      at = std::min(pending().find('\xFF', at), pending_.size());
    } else if (marker == kEnd) {
      return at + 2;
    } else if (marker <= 1 || marker == 0xFF || (marker >= 0xD0 && marker <= 0xD8)) {
      ++at;  // a stuffed byte, padding or a restart: no length follows
    } else if (fill(at + 8)) {
      // A phone's previews and gain maps follow its photo as JPEGs of their own.
      if (pending().substr(at + 4, 3) == "MPF") return measure_rest();
      at += 2 + std::size_t{load_uint(pending_.data() + at + 2, 2)};
    } else {
      break;
    }
  }
  return pending_.size();
}

bool PictureStream::at_end() {
  // Scripts often end a picture with a newline.
  while (after_picture_ && fill(1) && (pending().front() == '\n' || pending().front() == '\r')) {
    const std::size_t blanks = std::min(pending().find_first_not_of("\r\n"), pending_.size());
    pending_ = Buffer(pending_.bytes().subspan(blanks));
  }
  fill(3);
  if (!after_jpeg_ || pending().starts_with(kJpegStart)) return pending_.size() == 0;
  // Cameras append data of their own to a JPEG.
  fill(kSignatureBytes);
  return recognise_format(pending_.bytes(), {}) == nullptr;
}

std::optional<Buffer> PictureStream::next() {
  if (at_end()) return std::nullopt;
  const bool jpeg = pending().starts_with(kJpegStart);
  after_jpeg_ = jpeg;
  after_picture_ = true;

  const Format* format = recognise_format(pending_.bytes(), {});
  const bool netpbm = format != nullptr && pending().front() == 'P';
  const std::size_t wanted = jpeg                              ? measure_jpeg()
                             : pending().starts_with("\x89PN") ? measure_png()
                             : netpbm                          ? measure_pnm()
                                                               : measure_rest();
  fill(wanted);
  const std::size_t length = std::min(wanted, pending_.size());
  Buffer picture = std::exchange(pending_, Buffer(pending_.bytes().subspan(length)));
  picture.resize(length);
  return picture;
}

}  // namespace postfx
