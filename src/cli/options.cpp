#include "cli/options.hpp"

#include "core/text.hpp"
#include "io/tileset_file.hpp"

namespace ecotone::cli {

CLI::Option* add_parsed_option(CLI::App& app, const std::string& name, const std::string& metavar,
                               std::function<void(std::string_view)> parse,
                               const std::string& help) {
    const auto parse_all = [name, parse = std::move(parse)](const CLI::results_t& texts) {
        try {
            std::ranges::for_each(texts, parse);
        } catch (const FileError&) {
            throw;
        } catch (const Error& error) {
            throw CLI::ValidationError(name, error.what());
        }
        return true;
    };
    return app.add_option(name, parse_all, help)->option_text(metavar + " ");
}

void add_force_option(CLI::App& app, bool& force) {
    app.add_flag("--force", force, "Replace the file if it exists");
}

void add_seed_option(CLI::App& app, std::uint32_t& seed) {
    add_option(app, "--seed", "N", seed, "The same seed gives the same result (default: 0)");
}

void add_size_option(CLI::App& app, Size& size) {
    add_option(app, "--size", "WxH", size, "In tiles")->required()->option_text("WxH (required)");
}

void add_scale_option(CLI::App& app, double& scale, const std::string& help) {
    const auto parse_scale = [&scale](std::string_view text) {
        parse_value(text, scale);
        if (scale <= 0) {
            throw CLI::ValidationError(std::format("--scale must be above 0, not {}", text));
        }
    };
    add_parsed_option(app, "--scale", "S", parse_scale, help);
}

void add_tileset_option(CLI::App& app, std::string& tileset) {
    add_option(app, "--tileset", "T", tileset,
               std::format("An {} file, a sheet, or one of {} (default: {})", tileset_extension,
                           join(list_built_in_tilesets(), ", "), default_tileset));
}

} // namespace ecotone::cli
