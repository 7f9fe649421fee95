#include "man_page.h"

#include <fmt/format.h>

#include "base/text.h"
#include "pipeline/library.h"

namespace postfx::cli {
namespace {

std::string escaped(std::string_view text) {
  return "\\&" + replaced(replaced(replaced(text, "\\", "\\e"), "-", "\\-"), "\n", "\n\\&");
}

std::string entry(const std::string& term, const std::string& meaning) {
  return fmt::format(".TP\n\\fB{}\\fR\n{}\n", escaped(term), escaped(meaning));
}

std::string section_of(const CLI::App& command) {
  std::string text =
      fmt::format(".SH postfx {}\n{}.\n", command.get_name(), escaped(command.get_description()));
  for (const CLI::Option* option : command.get_options()) {
    if (option == command.get_help_ptr()) continue;
    const std::string value =
        option->get_option_text().empty() ? option->get_type_name() : option->get_option_text();
    text += entry(option->get_name(option->get_positional(), true) +
                      (option->get_expected_min() > 0 ? " " + value : ""),
                  option->get_description());
  }
  return command.get_footer().empty()
             ? text
             : text + fmt::format(".PP\n.nf\n{}\n.fi\n", escaped(command.get_footer()));
}

}  // namespace

std::string man_page(const CLI::App& program) {
  std::string text =
      ".TH POSTFX 1 \"\" \"postfx " POSTFX_VERSION
      "\"\n.SH NAME\npostfx \\- run shaders over pictures, with no display\n"
      ".SH SYNOPSIS\n\\fBpostfx\\fR \\fICOMMAND\\fR [\\fIOPTION\\fR]... [\\fIPATH\\fR]...\n";
  for (const CLI::App* command : program.get_subcommands({})) text += section_of(*command);
  text += ".SH EFFECTS\n\\fBpostfx help\\fR \\fIEFFECT\\fR describes the parameters.\n";
  for (const auto& effect : known_effects()) text += entry(effect->name, effect->summary);
  return text + ".SH ENVIRONMENT\n" +
         entry("POSTFX_PATH", "Folders of your own effects, with colons between them") +
         ".SH EXIT STATUS\n" + entry("0", "All went well") +
         entry("1", "It ran, and a file failed, pictures differ or a test failed") +
         entry("2", "It could not run");
}

}  // namespace postfx::cli
