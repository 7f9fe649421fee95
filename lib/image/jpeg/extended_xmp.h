#pragma once

// XMP that is too long for one marker goes on in others, as part 3 of Adobe's specification says.

#include <string>
#include <string_view>
#include <vector>

namespace postfx::jpeg {

constexpr std::string_view kXmpPrefix{"http://ns.adobe.com/xap/1.0/\0", 29};
constexpr std::string_view kExtendedXmpPrefix{"http://ns.adobe.com/xmp/extension/\0", 35};

/// One packet, from the first and the data of the further markers.
std::string joined_xmp(std::string packet, std::vector<std::string_view> extensions);

/// The data of the markers that hold the packet, none of more than `most` bytes.
std::vector<std::string> xmp_markers(const std::string& packet, std::size_t most);

}  // namespace postfx::jpeg
