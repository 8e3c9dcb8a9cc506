templates:
  # Ops on a list, which is a sequence here.
  on_list:
    since: 15
    types:
      T: element
    inputs:
      ls:
        type: seq<T[*]>
        doc: The list.
    let:
      members: ls.members()
    kernel: values
