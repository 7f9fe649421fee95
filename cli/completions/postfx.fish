function __postfx_candidates
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    $words[1] complete $words[2..-1] "$current" 2>/dev/null
end
complete -c postfx -a '(__postfx_candidates)'
