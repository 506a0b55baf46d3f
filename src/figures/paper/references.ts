/** The works that a figure's methods come from, by their BibTeX keys. */
export const REFERENCES = {
  pietzuch2004path: `@techreport{pietzuch2004path,
  author      = {Pietzuch, Peter and others},
  title       = {Path Optimization in Stream-Based Overlay Networks},
  institution = {Harvard University},
  number      = {TR-26-04},
  year        = {2004}
}`,
  dabek2004vivaldi: `@inproceedings{dabek2004vivaldi,
  author    = {Dabek, Frank and Cox, Russ and Kaashoek, Frans and Morris, Robert},
  title     = {Vivaldi: A Decentralized Network Coordinate System},
  booktitle = {Proceedings of ACM SIGCOMM},
  year      = {2004}
}`,
  zegura1996model: `@inproceedings{zegura1996model,
  author    = {Zegura, Ellen W. and Calvert, Kenneth L. and Bhattacharjee, Samrat},
  title     = {How to Model an Internetwork},
  booktitle = {Proceedings of IEEE INFOCOM},
  year      = {1996}
}`,
  papaemmanouil2006xport: `@inproceedings{papaemmanouil2006xport,
  author    = {Papaemmanouil, Olga and Ahmad, Yanif and {\\c{C}}etintemel, U{\\u{g}}ur and Jannotti, John},
  title     = {Application-aware Overlay Networks for Data Dissemination},
  booktitle = {Proceedings of the IEEE ICDE Workshops},
  year      = {2006}
}`,
  tautline: `@misc{tautline,
  key          = {Tautline},
  title        = {Tautline: A Visualizer for Network-Aware Placement of Stream Operators},
  howpublished = {Software}
}`,
} as const;

export type Reference = keyof typeof REFERENCES;
