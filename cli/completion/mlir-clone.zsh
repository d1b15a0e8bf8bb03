#compdef mlir-clone

local -a specifications
specifications=(
    '*'{-s+,--select=}'[add a selector]:selector: '
    '*'{-f+,--select-file=}'[add the selectors in a file]:file:_files'
    '--pick=[select the op that defines this variable]:variable: '
    '--opt=[learn what ops mean from this compiler]:command:_cmdstring'
    '--verify[have the compiler read the result]'
    '--allow-empty[pass the input through if nothing is selected]'

    '--clone-all[clone everything (default)]'
    '--clone-none[clone neither operands nor regions]'
    '--clone-regions=-[whether to clone the regions]::boolean:(true false)'
    '--clone-operands=-[whether to clone the operands]::boolean:(true false)'
    '--no-regions[leave the regions empty]'
    '--no-operands[leave out the operands]'
    {-t+,--result-types=}'[give the clone these result types]:types: '
    '--original-result-types[keep the result types]'

    '--name=[name the clone]:name: '
    '--visibility=[set the visibility of a symbol]:visibility:(public private nested)'
    {-n+,--times=}'[make this many clones]:count: '
    '(--after)--before=[put the clones before this op]:selector: '
    '(--before)--after=[put the clones after this op]:selector: '
    '*--map=[use another value or symbol in the clone]:old=new: '
    '--together[use one mapping for the whole selection]'

    '--replace-uses[move the uses to the clone]'
    '--replace-uses-with=[move the uses to what exists]:value or symbol: '
    '--per-use[make one clone for each user]'
    '--uses-in=[move only the uses in these ops]:selector: '
    '--replace[rename, retype or move the original]'
    '--erase[remove the originals]'
    '--drop-uses[feed the remaining uses from a cast]'
    {-d,--delete}'[remove the ops and make no clone]'

    {-x,--extract}'[print the selection as a file that stands alone]'
    '--declare-callees[extract only declarations of the functions reached]'
    '--each[extract each match apart]'
    '--output-dir=[extract each match to a file here]:directory:_files -/'

    {-l,--list}'[list the selected ops]'
    {-c,--count}'[count the selected ops]'
    '--json[list the selected ops as JSON Lines]'
    '--only-clones[print the clones alone]'
    '--explain[show what the selectors compile to]'
    '--cat[parse, check and print]'

    '(-i --in-place)'{-o+,--output=}'[write to this file]:file:_files'
    '(-o --output)'{-i,--in-place}'[change the input files]'
    '--generic[print every op in generic form]'
    '*--ops=[load op definitions]:file:_files'
    '--split-input-file=-[read each chunk as a file of its own]::marker: '
    '--chunk=[read one chunk alone]:number or text: '
    '--keep-going[go on after a chunk or file that fails]'
    '(- *)'{-h,--help}'[print a summary]'
    '(- *)'{-V,--version}'[print the version]'

    '*:selector or file:_files'
)

_arguments -s -S $specifications
