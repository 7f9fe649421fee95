#include "image/png/zlib.h"

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>

#include <algorithm>
#include <new>

#include "base/endian.h"
#include "base/error.h"

namespace postfx::png {

Inflater::Inflater(std::span<const Bytes> pieces)
    : pieces_(pieces), state_(std::make_unique_for_overwrite<inflate_state>()) {
  isal_inflate_init(state_.get());
  state_->crc_flag = ISAL_ZLIB;
}

Inflater::~Inflater() = default;

std::size_t Inflater::read(std::uint8_t* out, std::size_t size) {
  state_->next_out = out;
  state_->avail_out = static_cast<std::uint32_t>(size);
  while (state_->avail_out > 0 && state_->block_state != ISAL_BLOCK_FINISH) {
    if (state_->avail_in == 0 && !pieces_.empty()) {
      state_->next_in = const_cast<std::uint8_t*>(pieces_.front().data());
      state_->avail_in = static_cast<std::uint32_t>(pieces_.front().size());
      pieces_ = pieces_.subspan(1);
    }
    if (isal_inflate(state_.get()) != ISAL_DECOMP_OK) throw Error("its compressed data is damaged");
    if (state_->avail_in == 0 && pieces_.empty()) break;
  }
  return size - state_->avail_out;
}

std::string inflate_metadata(Bytes stream) {
  constexpr std::size_t kStep = std::size_t{1} << 16;
  constexpr std::size_t kLimit = std::size_t{64} << 20;
  Inflater inflater({&stream, 1});
  Buffer text;
  while (text.size() < kLimit) {
    const std::size_t count = inflater.read(text.extend(kStep), kStep);
    if (count < kStep) return std::string(text_of(text.bytes().first(text.size() - kStep + count)));
  }
  throw Error("a block of its metadata is over the limit of 64 MiB");
}

Buffer deflate_quickly(Bytes data, bool last) {
  thread_local Buffer scratch(ISAL_DEF_LVL1_DEFAULT);
  Buffer out;
  const auto stream = std::make_unique_for_overwrite<isal_zstream>();
  isal_deflate_init(stream.get());
  stream->level = 1;
  stream->level_buf = scratch.data();
  stream->level_buf_size = static_cast<std::uint32_t>(scratch.size());
  const auto add = [&](Bytes part, bool ends) {
    stream->flush = ends ? NO_FLUSH : SYNC_FLUSH;
    stream->end_of_stream = ends ? 1 : 0;
    stream->next_in = const_cast<std::uint8_t*>(part.data());
    stream->avail_in = static_cast<std::uint32_t>(part.size());
    do {
      stream->avail_out = stream->avail_in + 1024;
      stream->next_out = out.extend(stream->avail_out);
      if (isal_deflate(stream.get()) != COMP_OK) throw Error("compression failed");
      out.resize(stream->total_out);
    } while (stream->avail_out == 0);
  };
  // Where ISA-L 2.30's main loop starts a stream, it hashes the stream's address by mistake, and
  // the bytes vary from run to run. So few bytes as these never reach that loop.
  constexpr std::size_t kOpeningBytes = 8;
  const std::size_t opening = data.size() > kOpeningBytes ? kOpeningBytes : 0;
  if (opening > 0) add(data.first(opening), false);
  add(data.subspan(opening), last);
  return out;
}

Buffer zlib_quickly(Bytes data) {
  const Buffer raw = deflate_quickly(data, true);
  Buffer stream(2 + raw.size() + 4);
  store_uint(stream.data(), 2, 0x7801);  // 32 KiB window, fastest
  std::copy_n(raw.data(), raw.size(), stream.data() + 2);
  store_uint(stream.data() + 2 + raw.size(), 4, Adler::of(data).value);
  return stream;
}

Buffer deflate_thoroughly(Bytes data, int level) {
  const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
      libdeflate_alloc_compressor(level), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  Buffer out(libdeflate_zlib_compress_bound(compressor.get(), data.size()));
  out.resize(
      libdeflate_zlib_compress(compressor.get(), data.data(), data.size(), out.data(), out.size()));
  return out;
}

Adler Adler::of(Bytes data) {
  return {libdeflate_adler32(1, data.data(), data.size()), data.size()};
}

Adler Adler::followed_by(const Adler& next) const {
  // The low half is 1 plus the sum of the bytes; the high half sums the low half after each byte.
  constexpr std::uint64_t kModulus = 65521;
  const std::uint64_t carried = ((value & 0xFFFF) + kModulus - 1) % kModulus;
  const std::uint64_t low = (carried + (next.value & 0xFFFF)) % kModulus;
  const std::uint64_t high =
      ((value >> 16) + (next.value >> 16) + carried * (next.length % kModulus)) % kModulus;
  return {static_cast<std::uint32_t>(high << 16 | low), length + next.length};
}

}  // namespace postfx::png
