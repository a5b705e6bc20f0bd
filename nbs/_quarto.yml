project:
  type: website
  output-dir: _docs

format:
  html:
    theme: cosmo
    css: styles.css
    toc: true
    grid:
      body-width: 1000px
      margin-width: 180px

website:
  title: dxil_nb
  page-navigation: true
  navbar:
    background: primary
    search: true
  sidebar:
    style: floating
    collapse-level: 1
    contents:
      - index.ipynb
      - manual/from_dxl.ipynb
      - manual/command_line.ipynb
      - manual/permutations.ipynb
      - manual/limits.ipynb
      - manual/performance.ipynb
      - manual/architecture.ipynb
      - section: Tutorials
        contents: tutorials/*.ipynb
      - text: "---"
      - section: ir
        contents: ir/*.ipynb
      - section: bitcode
        contents: bitcode/*.ipynb
      - section: dxil
        contents: dxil/*.ipynb
      - section: container
        contents: container/*.ipynb
      - section: opt
        contents: opt/*.ipynb
      - section: resources
        contents: resources/*.ipynb
      - section: link
        contents: link/*.ipynb
      - section: link.checks
        contents: link/checks/*.ipynb
      - section: explore
        contents: explore/*.ipynb
      - section: cli
        contents: cli/*.ipynb
      - text: "---"
      - section: Tests
        contents: tests/*.ipynb
